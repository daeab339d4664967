package bulti.io.store;

import bulti.core.bytes.BulkInputStream;
import java.io.IOException;
import java.io.InputStream;

/** A file's stored bytes, with every failure {@linkplain UnavailableException#mark marked}. */
public final class StoredInput extends BulkInputStream {
  private final InputStream in;

  private StoredInput(InputStream in) {
    this.in = in;
  }

  public static InputStream open(Store store, String file, long offset) throws IOException {
    try {
      return new StoredInput(store.open(file, offset));
    } catch (IOException | RuntimeException e) {
      throw UnavailableException.mark(e);
    }
  }

  public static InputStream open(Store.Places file, long offset) throws IOException {
    try {
      return new StoredInput(file.from(offset));
    } catch (IOException | RuntimeException e) {
      throw UnavailableException.mark(e);
    }
  }

  @Override
  public int read(byte[] into, int at, int length) throws IOException {
    try {
      return in.read(into, at, length);
    } catch (IOException | RuntimeException e) {
      throw UnavailableException.mark(e);
    }
  }

  @Override
  public void close() throws IOException {
    try {
      in.close();
    } catch (IOException | RuntimeException e) {
      throw UnavailableException.mark(e);
    }
  }
}
