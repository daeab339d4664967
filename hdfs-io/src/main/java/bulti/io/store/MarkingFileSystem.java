package bulti.io.store;

import java.io.IOException;
import java.net.URI;
import java.util.concurrent.CompletableFuture;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSInputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FilterFileSystem;
import org.apache.hadoop.fs.FutureDataInputStreamBuilder;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.impl.OpenFileParameters;
import org.apache.hadoop.util.functional.CallableRaisingIOE;
import org.jspecify.annotations.Nullable;

/**
 * Stands before a file system and {@linkplain UnavailableException#mark marks} its failures, for
 * Hadoop's record readers, which open their files themselves.
 */
public final class MarkingFileSystem extends FilterFileSystem {
  /** Holds the value that a key had before {@link #install}. */
  private static final String ORIGINAL = "bulti.original.";

  /** Has readers with this configuration reach the file's file system through this class. */
  public static void install(Configuration configuration, Path file) {
    String key = "fs." + file.toUri().getScheme() + ".impl";
    if (file.toUri().getScheme() != null && configuration.get(ORIGINAL + key) == null) {
      replace(configuration, key, MarkingFileSystem.class.getName());
      replace(configuration, key + ".disable.cache", "true");
    }
  }

  /** One file, as this class would open it. */
  public static FSDataInputStream open(HadoopStore store, String file) throws IOException {
    return new FSDataInputStream(new Marked(marking(() -> store.open(file, 0))));
  }

  private static void replace(Configuration configuration, String key, String value) {
    configuration.set(ORIGINAL + key, configuration.get(key, ""));
    configuration.set(key, value);
  }

  @Override
  public void initialize(URI name, Configuration configuration) throws IOException {
    Configuration original = new Configuration(configuration);
    configuration
        .getPropsWithPrefix(ORIGINAL)
        .forEach(
            (key, value) -> {
              original.unset(ORIGINAL + key);
              original.unset(key);
              if (!value.isEmpty()) {
                original.set(key, value);
              }
            });
    fs = marking(() -> FileSystem.get(name, original));
  }

  @Override
  public String getScheme() {
    return fs.getScheme();
  }

  @Override
  public FileStatus getFileStatus(Path file) throws IOException {
    return marking(() -> fs.getFileStatus(file));
  }

  @Override
  public FileStatus[] listStatus(Path folder) throws IOException {
    return marking(() -> fs.listStatus(folder));
  }

  @Override
  public FSDataInputStream open(Path file, int bufferSize) throws IOException {
    return new FSDataInputStream(new Marked(marking(() -> fs.open(file, bufferSize))));
  }

  @Override
  public FutureDataInputStreamBuilder openFile(Path file) {
    return createDataInputStreamBuilder(this, file);
  }

  @Override
  protected CompletableFuture<FSDataInputStream> openFileWithOptions(
      Path file, OpenFileParameters parameters) throws IOException {
    return CompletableFuture.completedFuture(open(file, parameters.getBufferSize()));
  }

  /** Leaves the file system behind this one open, since other tasks share it. */
  @Override
  public void close() {}

  private static <T> T marking(CallableRaisingIOE<T> call) throws IOException {
    try {
      return call.apply();
    } catch (IOException | RuntimeException e) {
      throw UnavailableException.mark(e);
    }
  }

  private static final class Marked extends FSInputStream {
    private final FSDataInputStream in;
    private @Nullable IOException lastFailure;

    Marked(FSDataInputStream in) {
      this.in = in;
    }

    @Override
    public int read() throws IOException {
      return reading(in::read);
    }

    @Override
    public int read(byte[] into, int at, int length) throws IOException {
      return reading(() -> in.read(into, at, length));
    }

    @Override
    public int read(long position, byte[] into, int at, int length) throws IOException {
      return reading(() -> in.read(position, into, at, length));
    }

    @Override
    public int available() throws IOException {
      return marking(in::available);
    }

    @Override
    public void seek(long position) throws IOException {
      try {
        in.seek(position);
      } catch (IOException | RuntimeException e) {
        throw UnavailableException.mark(e);
      }
    }

    @Override
    public long getPos() throws IOException {
      return in.getPos();
    }

    @Override
    public boolean seekToNewSource(long position) throws IOException {
      return marking(() -> in.seekToNewSource(position));
    }

    /** Fails if a read has. Hadoop's bzip2 reader takes some failed reads for the file's end. */
    @Override
    public void close() throws IOException {
      in.close();
      if (lastFailure != null) {
        throw lastFailure;
      }
    }

    private int reading(CallableRaisingIOE<Integer> read) throws IOException {
      try {
        return marking(read);
      } catch (IOException e) {
        lastFailure = e;
        throw e;
      }
    }
  }
}
