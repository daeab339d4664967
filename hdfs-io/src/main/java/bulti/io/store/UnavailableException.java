package bulti.io.store;

import java.io.FileNotFoundException;
import java.io.IOException;
import org.apache.hadoop.fs.ChecksumException;

/**
 * A file's content cannot be got at, though nothing says that it is damaged. So no setting skips
 * the file.
 */
public final class UnavailableException extends IOException {
  private static final long serialVersionUID = 1;

  public UnavailableException(String message) {
    super(message);
  }

  public UnavailableException(String what, Exception cause) {
    super(what + ": " + cause, cause);
  }

  /**
   * What to throw for a file system's failure, so that it is not taken for a decoder's. A missing
   * file and a failed checksum stay what they are.
   */
  public static IOException mark(Exception failure) {
    return failure instanceof UnavailableException
            || failure instanceof FileNotFoundException
            || failure instanceof ChecksumException
        ? (IOException) failure
        : new UnavailableException("Its file system failed", failure);
  }
}
