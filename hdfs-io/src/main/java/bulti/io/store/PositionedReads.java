package bulti.io.store;

import bulti.core.bytes.BulkInputStream;
import java.io.IOException;
import java.io.InputStream;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * Reads a Hadoop file at many places. It asks the NameNode once, and a DataNode for just the bytes
 * wanted, where a stream that seeks would have it send the rest of the block.
 */
final class PositionedReads implements Store.Places {
  private final HadoopStore store;
  private final String path;
  private @Nullable FSDataInputStream file;

  PositionedReads(HadoopStore store, String path) {
    this.store = store;
    this.path = path;
  }

  @Override
  public InputStream from(long offset) throws IOException {
    FSDataInputStream open = file == null ? store.system(path).open(new Path(path)) : file;
    file = open;
    return new BulkInputStream() {
      private long position = offset;

      @Override
      public int read(byte[] target, int from, int most) throws IOException {
        int count = open.read(position, target, from, most);
        position += Math.max(0, count);
        return count;
      }
    };
  }

  @Override
  public void close() throws IOException {
    if (file != null) {
      file.close();
    }
  }
}
