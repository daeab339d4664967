package bulti.io;

import java.io.DataInputStream;
import java.io.IOException;
import java.io.Serializable;
import org.apache.hadoop.conf.Configuration;

/** A file that can be opened in any process. */
public final class FileHandle implements Serializable {
  public String path() { throw new UnsupportedOperationException(); }
  public DataInputStream open() throws IOException { throw new UnsupportedOperationException(); }
  public Configuration configuration() { throw new UnsupportedOperationException(); }
}
