package bulti.io;

import bulti.io.store.HadoopStore;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.Serializable;
import org.apache.hadoop.conf.Configuration;

/** A file that can be opened in any process. */
public final class FileHandle implements Serializable {
  private static final long serialVersionUID = 1;

  private final HadoopStore store;
  private final String path;

  FileHandle(HadoopStore store, String path) {
    this.store = store;
    this.path = path;
  }

  public String path() {
    return path;
  }

  /** The stored bytes, not decompressed. The caller closes the stream. */
  public DataInputStream open() throws IOException {
    return store.open(path, 0);
  }

  /** A copy of the configuration under which the file was found. */
  public Configuration configuration() {
    return new Configuration(store.configuration());
  }
}
