package bulti.io.unpack;

import bulti.io.store.Store;
import bulti.io.store.Store.Packing;
import bulti.io.store.StoredInput;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PushbackInputStream;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/**
 * What a file holds once every level of packing is undone: one member, or one for each file in an
 * archive. Only the stored bytes of a plain file can be cut into splits, so the split at the start
 * of any other reads all of it. Plain text loads no class of Hadoop or Commons Compress.
 */
public final class FileContent implements Closeable {
  private final Store store;
  private final String file;
  private final UnpackLimit limit;

  /** The stored stream at the bottom, and the decompressors and archives that are open over it. */
  private final Deque<Closeable> levels = new ArrayDeque<>();

  private boolean begun;
  private boolean isAsNamed = true;

  /** Opens nothing yet. */
  public FileContent(Store store, String file, int maxUnpackRatio) {
    this.store = store;
    this.file = file;
    this.limit = new UnpackLimit(file, maxUnpackRatio);
  }

  /**
   * Some content that is not packed any further.
   *
   * @param bytes all of it, the head too. Closing them does nothing
   * @param wasPacked false if these are the file's stored bytes
   */
  public record Member(String name, InputStream bytes, FileHead head, boolean wasPacked) {}

  /** The next member, or null at the end. The one before must have been read whole. */
  public @Nullable Member next() throws IOException {
    Member member = null;
    if (!begun) {
      begun = true;
      InputStream stored = StoredInput.open(store, file, 0);
      levels.push(stored);
      member = unpack(file, limit.count(stored, 0), true);
    }
    while (member == null && !levels.isEmpty()) {
      if (levels.peek() instanceof Archive archive && advance(archive)) {
        member = archive.isInput() ? unpack(archive.entryName(), entry(archive), true) : null;
      } else {
        levels.pop().close();
      }
    }
    return member;
  }

  /**
   * Whether a reader that goes by the file's name, as Hadoop's do, gets this same content. Known
   * after the first {@link #next}.
   */
  public boolean isAsNamed() {
    return isAsNamed;
  }

  @Override
  public void close() throws IOException {
    if (!levels.isEmpty()) {
      try (Closeable innermost = levels.pop()) {
        // The rest is closed even if one of them fails.
        close();
      }
    }
  }

  private boolean advance(Archive archive) throws IOException {
    // What is skipped counts towards the limit too.
    entry(archive).transferTo(OutputStream.nullOutputStream());
    return archive.advance();
  }

  private InputStream entry(Archive archive) throws IOException {
    return limit.count(archive.entryBytes(), levels.size() - 1);
  }

  /** Undoes compression until a member is left, or an archive, for which it returns null. */
  private @Nullable Member unpack(String name, InputStream packed, boolean byName)
      throws IOException {
    PushbackInputStream in = new PushbackInputStream(packed, FileHead.BYTES);
    FileHead head = new FileHead(in);
    in.unread(head.bytes());
    if (byName && head.bytes().length > 0 && store.packing(name) != Packing.PLAIN) {
      NamedCodec codec = new NamedCodec(store, name);
      if (codec.claims(head)) {
        // The application's codec may expect to seek, as it can in the stream of a file system.
        boolean getsFile = codec.isApplications() && levels.size() == 1;
        return unpack(name, enter(getsFile ? codec.open() : codec.decompress(in)), false);
      }
    }
    String format = head.format(name);
    if (format == null) {
      return new Member(name, in, head, levels.size() > 1);
    }
    isAsNamed = false;
    limit.enforce();
    if (PackedFormats.isArchive(format)) {
      levels.push(new Archive(name, format, in));
      return null;
    }
    return unpack(name, enter(PackedFormats.decompress(format, in)), false);
  }

  private InputStream enter(InputStream decompressed) throws IOException {
    levels.push(decompressed);
    return limit.count(decompressed, levels.size() - 1);
  }
}
