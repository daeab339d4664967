package bulti.sql.files.parquet;

import bulti.core.bytes.BulkInputStream;
import bulti.io.read.FileRange;
import bulti.io.read.InputFiles;
import bulti.io.store.Store;
import bulti.io.store.StoredInput;
import java.io.IOException;
import java.io.InputStream;
import org.apache.parquet.ParquetReadOptions;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.io.DelegatingSeekableInputStream;
import org.apache.parquet.io.InputFile;
import org.apache.parquet.io.SeekableInputStream;
import org.jspecify.annotations.Nullable;

/** A file of a {@link Store}, as parquet-java reads it. Plain local files need no Hadoop. */
record StoredFile(Store store, FileRange range) implements InputFile {
  /** With its footer read, in which only the row groups whose middle is in the range are left. */
  ParquetFileReader open() throws IOException {
    if (range.wasOpen()) {
      throw InputFiles.stillOpen(range.path());
    }
    range.checkUnchanged(store);
    return ParquetFileReader.open(
        this,
        ParquetReadOptions.builder(new PlainParquetConfiguration())
            .withRange(range.start(), range.end())
            .withCodecFactory(new PageCodecs())
            .withUseHadoopVectoredIo(false)
            .usePageChecksumVerification(true)
            .build());
  }

  @Override
  public long getLength() {
    return range.fileLength();
  }

  @Override
  public SeekableInputStream newStream() {
    Seeking bytes = new Seeking(store.places(range.path()));
    return new DelegatingSeekableInputStream(bytes) {
      @Override
      public long getPos() {
        return bytes.position;
      }

      @Override
      public void seek(long position) throws IOException {
        bytes.seek(position);
      }
    };
  }

  @Override
  public String toString() {
    return range.path();
  }

  private static final class Seeking extends BulkInputStream {
    private final Store.Places places;
    private @Nullable InputStream in;
    private long position;

    Seeking(Store.Places places) {
      this.places = places;
    }

    void seek(long target) throws IOException {
      if (target != position && in != null) {
        in.close();
        in = null;
      }
      position = target;
    }

    @Override
    public int read(byte[] into, int at, int length) throws IOException {
      if (in == null) {
        in = StoredInput.open(places, position);
      }
      int count = in.read(into, at, length);
      position += Math.max(0, count);
      return count;
    }

    @Override
    public void close() throws IOException {
      try (places) {
        seek(-1);
      }
    }
  }
}
