package bulti.executor.cache;

import java.io.IOException;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/** A pass over cached records, which may hold a file open until it ends or is closed. */
interface BlockIterator extends Iterator<@Nullable Object> {
  default void close() throws IOException {}
}
