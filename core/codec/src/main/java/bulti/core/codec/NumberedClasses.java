package bulti.core.codec;

import bulti.core.bytes.DamagedDataException;
import bulti.core.closure.ResolvingInput;
import java.io.IOException;
import java.io.InvalidClassException;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * A process's view of the {@link ClassTable}. A class is entered together with a hash of its
 * layout, so a process that has another version of it fails instead of misreading.
 */
final class NumberedClasses implements TextTable {
  // What a number is used for.
  static final char FORM = 'f';
  static final char DESCRIPTOR = 'd';
  static final char CONSTANT = 'c';

  /** Begins an entry that is a {@link RepeatedText}, as no class's name does. */
  private static final String TEXT = "/";

  private final ClassTable table;
  private final ClassLoader loader;
  private final Map<String, Integer> numbers = new ConcurrentHashMap<>();
  private final Map<Integer, Entry> entries = new ConcurrentHashMap<>();
  private final Map<String, Integer> textNumbers = new ConcurrentHashMap<>();
  private final Map<Integer, RepeatedText> texts = new ConcurrentHashMap<>();

  private record Entry(Class<?> type, char use) {}

  NumberedClasses(ClassTable table, ClassLoader loader) {
    this.table = table;
    this.loader = loader;
  }

  ClassLoader loader() {
    return loader;
  }

  int numberOf(Class<?> type, char use, int layout) {
    String name = type.getName() + '/' + use + Integer.toHexString(layout);
    Integer number = numbers.get(name);
    if (number == null) {
      number = table.idOf(name);
      numbers.put(name, number);
    }
    return number;
  }

  Class<?> resolve(int number, char use) {
    Entry entry = entries.get(number);
    if (entry == null) {
      entry = load(number);
      entries.put(number, entry);
    }
    if (entry.use() != use) {
      throw outOfPlace(number);
    }
    return entry.type();
  }

  @Override
  public int numberOf(RepeatedText text) {
    Integer number = textNumbers.get(text.text());
    if (number == null) {
      number = table.idOf(TEXT + text.text());
      textNumbers.put(text.text(), number);
    }
    return number;
  }

  @Override
  public RepeatedText textOf(int number) {
    RepeatedText text = texts.get(number);
    if (text == null) {
      String entry = table.nameOf(number);
      if (!entry.startsWith(TEXT)) {
        throw outOfPlace(number);
      }
      text = new RepeatedText(entry.substring(TEXT.length()));
      texts.put(number, text);
    }
    return text;
  }

  static UncheckedIOException otherVersion(Class<?> type) {
    InvalidClassException cause =
        new InvalidClassException(
            "The process that wrote a "
                + type.getName()
                + " has another version of that class than"
                + " this one. Give the driver and the executors the same jars.");
    return new UncheckedIOException(cause.getMessage(), cause);
  }

  private Entry load(int number) {
    String name = table.nameOf(number);
    if (name.startsWith(TEXT)) {
      throw outOfPlace(number);
    }
    int end = name.lastIndexOf('/');
    numbers.put(name, number);
    try {
      return new Entry(
          ResolvingInput.findClass(name.substring(0, end), loader), name.charAt(end + 1));
    } catch (ClassNotFoundException | NoClassDefFoundError e) {
      IOException explained = ResolvingInput.explainMissing(e);
      throw new UncheckedIOException(explained.getMessage(), explained);
    }
  }

  private static DamagedDataException outOfPlace(int number) {
    return new DamagedDataException("The class number " + number + " is out of place.");
  }
}
