package org.apache.spark.input;

import bulti.core.function.Rethrow;
import bulti.core.function.Unary;
import bulti.io.FileHandle;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.Serializable;
import org.apache.hadoop.conf.Configuration;

/** A file that is read only when asked, in whichever process holds this object. */
public class PortableDataStream implements Serializable {
  private static final long serialVersionUID = 1;

  private final FileHandle file;

  /** For Bulti's own classes. */
  public PortableDataStream(FileHandle file) {
    this.file = file;
  }

  /** For Bulti's own classes. */
  public static Unary<FileHandle, PortableDataStream> opener() {
    return PortableDataStream::new;
  }

  /** The caller closes the stream. */
  public DataInputStream open() {
    try {
      return file.open();
    } catch (IOException e) {
      throw Rethrow.unchecked(e);
    }
  }

  public byte[] toArray() {
    try (DataInputStream in = file.open()) {
      return in.readAllBytes();
    } catch (IOException e) {
      throw Rethrow.unchecked(e);
    }
  }

  public String getPath() {
    return file.path();
  }

  public Configuration getConfiguration() {
    return file.configuration();
  }
}
