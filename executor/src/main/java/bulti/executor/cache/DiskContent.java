package bulti.executor.cache;

import bulti.core.bytes.CodecProvider;
import bulti.executor.disk.LocalDirs;
import java.io.EOFException;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Serialized records in a file, or in several if a disk failed under the writing. */
final class DiskContent implements Content {
  private final List<Part> parts = new ArrayList<>();

  /** Only the first {@code length} bytes count: a failed write may have left more. */
  private static final class Part {
    final Path file;
    long length;

    Part(Path file) {
      this.file = file;
    }
  }

  private DiskContent() {}

  /**
   * Writes all the batches, going on in another folder when one fails. Leaves nothing if it throws.
   */
  static DiskContent write(Batches.Reader batches, LocalDirs scratch) throws IOException {
    DiskContent content = new DiskContent();
    boolean whole = false;
    try {
      byte[] batch = batches.next();
      while (batch != null) {
        batch = content.writePart(batch, batches, scratch);
      }
      whole = true;
      return content;
    } finally {
      if (!whole) {
        content.free();
      }
    }
  }

  /** Returns the batch that this part's folder did not take, or null if it took them all. */
  private byte @Nullable [] writePart(byte[] first, Batches.Reader rest, LocalDirs scratch)
      throws IOException {
    Part part = new Part(scratch.newFile("cache"));
    parts.add(part);
    byte[] batch = first;
    boolean writing = true;
    try (OutputStream out = new FileOutputStream(part.file.toFile())) {
      while (batch != null) {
        writing = true;
        out.write(batch);
        part.length += batch.length;
        // What goes wrong in making the next batch is no fault of the disk.
        writing = false;
        batch = rest.next();
      }
    } catch (IOException e) {
      if (!writing || !scratch.markFailed(part.file)) {
        throw e;
      }
    }
    return batch;
  }

  @Override
  public Place place() {
    return Place.DISK;
  }

  @Override
  public long bytes() {
    long bytes = 0;
    for (Part part : parts) {
      bytes += part.length;
    }
    return bytes;
  }

  @Override
  public boolean isSound() {
    try (Batches.Reader batches = new PartReader()) {
      long read = 0;
      for (byte[] batch = batches.next(); batch != null; batch = batches.next()) {
        read += batch.length;
      }
      return read == bytes();
    } catch (IOException damaged) {
      return false;
    }
  }

  @Override
  public Batches.Reader batches(CodecProvider codecs) {
    return new PartReader();
  }

  @Override
  public void free() {
    for (Part part : parts) {
      if (Files.exists(part.file)) {
        LocalDirs.delete(part.file);
      }
    }
  }

  private final class PartReader implements Batches.Reader {
    private final Iterator<Part> unread = parts.iterator();
    private Batches.Reader current = () -> null;
    private long left;

    @Override
    public byte @Nullable [] next() throws IOException {
      while (left == 0) {
        current.close();
        if (!unread.hasNext()) {
          return null;
        }
        Part part = unread.next();
        left = part.length;
        if (left > 0) {
          current = Batches.checking(new FileInputStream(part.file.toFile()));
        }
      }
      byte[] batch = current.next();
      if (batch == null) {
        throw new EOFException("A cached partition's file is cut short.");
      }
      left -= batch.length;
      return batch;
    }

    @Override
    public void close() throws IOException {
      current.close();
    }
  }
}
