package bulti.sql.files.format;

import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/** The strings of one partition of a dataset. Nulls are passed over. */
final class DatasetLines extends Lines {
  private final Iterator<@Nullable Object> strings;
  private final int partition;

  DatasetLines(Iterator<@Nullable Object> strings, int partition) {
    this.strings = strings;
    this.partition = partition;
  }

  @Override
  public @Nullable String next() {
    while (strings.hasNext()) {
      number++;
      if (strings.next() instanceof String line) {
        return line;
      }
    }
    return null;
  }

  @Override
  public boolean beganFile() {
    return false;
  }

  @Override
  protected String place(long ahead) {
    return "Line " + (number + ahead) + " of the strings in partition " + partition;
  }
}
