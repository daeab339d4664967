package bulti.core.codec;

import java.io.InvalidObjectException;
import java.io.ObjectInputValidation;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** The calls that {@code readObject} methods want once their whole record has been read. */
final class Validations {
  private record Entry(ObjectInputValidation validation, int priority) {}

  private final List<Entry> entries = new ArrayList<>();

  void add(ObjectInputValidation validation, int priority) {
    entries.add(new Entry(validation, priority));
  }

  /** As in Java, the highest priority comes first, and of equals the latest. */
  void run() {
    entries.sort(Comparator.comparingInt(Entry::priority));
    try {
      for (int i = entries.size() - 1; i >= 0; i--) {
        entries.get(i).validation().validateObject();
      }
    } catch (InvalidObjectException e) {
      throw new UncheckedIOException(e);
    }
  }
}
