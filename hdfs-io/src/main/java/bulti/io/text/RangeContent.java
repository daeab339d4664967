package bulti.io.text;

import bulti.io.read.FileRange;
import bulti.io.store.Store;
import bulti.io.store.Store.Packing;
import bulti.io.store.StoredInput;
import bulti.io.unpack.FileContent;
import bulti.io.unpack.FileContent.Member;
import bulti.io.unpack.FileHead;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Opens what a range of a text file stands for: stored bytes, or each member of a packed file. */
final class RangeContent implements Closeable {
  private static final int LOOK_BACK_BYTES = 4 << 10;

  private final Store store;
  private final @Nullable Excerpt excerpt;
  private final FileRange range;
  private final TextRules rules;

  private @Nullable FileContent members;
  private InputStream stored = InputStream.nullInputStream();

  /** A plain file that was found unchanged, and is kept open for many short ranges. */
  record Excerpt(Store.Places places, FileHead head) {}

  /**
   * A run of bytes in which to look for lines.
   *
   * @param offset that of the first byte
   * @param isPlain whether these are the stored bytes, to which the range's bounds apply
   */
  record Part(String name, InputStream bytes, long offset, boolean isPlain, TextDecoder decoder) {}

  RangeContent(Store store, @Nullable Excerpt excerpt, FileRange range, TextRules rules) {
    this.store = store;
    this.excerpt = excerpt;
    this.range = range;
    this.rules = rules;
  }

  /** The first part, or null if the range has none. */
  @Nullable Part first() throws IOException {
    if (excerpt != null) {
      return plain(excerpt.head());
    }
    checkUnchanged();
    String path = range.path();
    if (range.start() == 0) {
      members = rules.contentOf(store, path);
      return next();
    }
    FileHead head;
    try (Store.Places places = store.places(path)) {
      head = FileHead.of(places);
    }
    // A packed file's first range reads all of it.
    return store.packing(path) == Packing.PLAIN && !head.isPacked(path) ? plain(head) : null;
  }

  /** The next member of an archive, or null. */
  @Nullable Part next() throws IOException {
    Member member = members == null ? null : members.next();
    if (member == null) {
      return null;
    }
    TextDecoder decoder = new TextDecoder(member, rules);
    boolean isPlain = rules.splitsOnBytes() && !member.wasPacked();
    return new Part(member.name(), decoder.inCutCharset(member.bytes()), 0, isPlain, decoder);
  }

  void checkUnchanged() throws IOException {
    range.checkUnchanged(store);
  }

  @Override
  public void close() throws IOException {
    (members == null ? stored : members).close();
  }

  private Part plain(FileHead head) throws IOException {
    TextDecoder decoder = new TextDecoder(range.path(), head, false, rules);
    byte[] delimiter = rules.delimiter();
    long offset = delimiter == null ? range.start() : unambiguousStart(delimiter);
    stored = openAt(offset);
    return new Part(range.path(), stored, offset, true, decoder);
  }

  private InputStream openAt(long offset) throws IOException {
    return excerpt == null
        ? StoredInput.open(store, range.path(), offset)
        : StoredInput.open(excerpt.places(), offset);
  }

  /**
   * An offset at or before the range's start that lies inside no match of the delimiter. From the
   * middle of {@code ||||} the delimiter {@code ||} would be found where the file has none.
   */
  private long unambiguousStart(byte[] wanted) throws IOException {
    long start = range.start();
    while (start > 0) {
      long from = Math.max(0, start - LOOK_BACK_BYTES - wanted.length);
      int at = (int) (start - from);
      byte[] window;
      try (InputStream earlier = openAt(from)) {
        window = earlier.readNBytes(at + wanted.length);
      }
      int probe = at - 1;
      for (; probe >= 0 && probe > at - wanted.length; probe--) {
        if (probe + wanted.length <= window.length && isAt(wanted, window, probe)) {
          at = probe;
        }
      }
      start = from + at;
      if (probe >= 0 || from == 0) {
        break;
      }
    }
    return start;
  }

  static boolean isAt(byte[] wanted, byte[] bytes, int at) {
    return bytes[at] == wanted[0]
        && Arrays.equals(bytes, at, at + wanted.length, wanted, 0, wanted.length);
  }
}
