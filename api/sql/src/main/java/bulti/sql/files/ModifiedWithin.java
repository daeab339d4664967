package bulti.sql.files;

import bulti.io.store.Store;
import bulti.sql.files.format.FormatOptions;
import bulti.sql.value.DateTimes;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** The files that the options {@code modifiedAfter} and {@code modifiedBefore} let through. */
final class ModifiedWithin {
  private final Store store;
  private final long after;
  private final long before;
  private final Map<String, Set<String>> namesByFolder = new HashMap<>();

  ModifiedWithin(Store store, FormatOptions options) {
    this.store = store;
    this.after = micros(options, "modifiedAfter", Long.MIN_VALUE);
    this.before = micros(options, "modifiedBefore", Long.MAX_VALUE);
  }

  boolean holds(Store.Entry file) throws IOException {
    if (after == Long.MIN_VALUE && before == Long.MAX_VALUE) {
      return true;
    }
    String folder = FileListing.folderOf(file.path()) + "/";
    Set<String> names = namesByFolder.get(folder);
    if (names == null) {
      names =
          store.children(folder).stream()
              .filter(child -> after < 1000 * child.modified() && 1000 * child.modified() < before)
              .map(Store.Child::name)
              .collect(Collectors.toSet());
      namesByFolder.put(folder, names);
    }
    return names.contains(file.name());
  }

  private static long micros(FormatOptions options, String name, long otherwise) {
    String text = options.find(name);
    if (text == null) {
      return otherwise;
    }
    Long micros = DateTimes.parseTimestamp(text, options.zone());
    if (micros == null) {
      throw FormatOptions.invalid(name, text, "a time such as 2024-06-01T13:00:00");
    }
    return micros;
  }
}
