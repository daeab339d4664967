package bulti.sql.files.format;

import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** Writes rows to one file, which it closes. */
public interface RowWriter extends Closeable {
  /** Writes the row's first values, one for each column of the file's schema. */
  void write(@Nullable Object[] row) throws IOException;

  /** The memory that {@link #flush} would free. */
  default long bufferedBytes() {
    return 0;
  }

  default void flush() throws IOException {}

  /** Starts files. An executor's tasks share one. */
  interface Factory extends Serializable {
    /** The ending of the files' names, such as {@code .csv.gz}. */
    String extension();

    RowWriter open(OutputStream file) throws IOException;

    /** How many files a task can afford to write at once. */
    default int mostOpenFiles() {
      return 32;
    }
  }
}
