package bulti.io.store;

import bulti.io.store.Store.Entry;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.Serializable;

/**
 * A file as it was when it was cut into splits. They still fit a file of the same length, and one
 * that was only appended to. In any other they would give rows that no version of it had.
 */
public final class FileVersion implements Serializable {
  private static final long serialVersionUID = 1;

  private final long length;
  private final long identity;

  public FileVersion(Entry file) {
    this.length = file.length();
    this.identity = identity(file, length);
  }

  public long length() {
    return length;
  }

  /** Fails unless splits of this version fit the file that is at its path now. */
  public void check(Store store, String path) throws IOException {
    Entry now;
    try {
      if (store.length(path) == length) {
        return;
      }
      now = store.status(path);
    } catch (IOException | RuntimeException e) {
      throw UnavailableException.mark(e);
    }
    if (now == null) {
      throw new FileNotFoundException(path + " does not exist");
    }
    if (now.length() < length || identity(now, length) != identity) {
      throw new UnavailableException(
          "It was replaced or cut short after the RDD listed it: its length has changed from "
              + length
              + " to "
              + now.length()
              + " bytes. Make a new RDD to read it as it is now.");
    }
  }

  private static long identity(Entry file, long length) {
    return file.path().startsWith(LocalStore.SCHEME)
        ? LocalFiles.identity(LocalStore.local(file.path()), length)
        : file.identity();
  }
}
