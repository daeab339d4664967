package bulti.executor.memory;

import bulti.core.bytes.ByteInput;
import bulti.core.bytes.ByteOutput;
import java.util.Arrays;

/**
 * Byte strings packed into pages, so that the collector sees a few arrays instead of millions of
 * objects. An address is a page's number above an offset, and fits in 56 bits.
 */
public final class Arena {
  private static final int FIRST_PAGE = 1 << 10;
  private static final int LARGEST_PAGE = 256 << 10;
  private static final int MOST_TOUCHED = 128;

  private final ArrayPool pool;
  private byte[][] pages = new byte[8][];
  private int pageCount;
  private ByteOutput page = new ByteOutput(0);
  private long footprint;
  private long added;

  /** The mean length when the last page was begun, up to a few cache lines. */
  private int usualLength;

  public Arena(ArrayPool pool) {
    this.pool = pool;
  }

  /** Copies the bytes in and returns their address. */
  public long add(byte[] source, int from, int length) {
    // The room covers the length's own bytes, so the page's buffer never grows.
    if (page.array().length - page.size() - 5 < length) {
      newPage(length + 5);
    }
    long address = (long) (pageCount - 1) << 32 | page.size();
    added++;
    page.writeCount(length);
    page.write(source, from, length);
    return address;
  }

  /** Points {@code in} at the bytes with this address. */
  public void open(long address, ByteInput in) {
    byte[] bytes = pages[(int) (address >>> 32)];
    int at = (int) address;
    int length = bytes[at++];
    if (length < 0) {
      in.reset(bytes, (int) address, bytes.length);
      length = in.readCount();
      at = in.position();
    }
    in.reset(bytes, at, at + length);
  }

  /**
   * Reads a few bytes from the address on, only to pull them into the cache. The processor overlaps
   * the misses of a loop of these, as it cannot when there is work between them.
   */
  public int touch(long address) {
    byte[] bytes = pages[(int) (address >>> 32)];
    int first = (int) address;
    int last = Math.min(first + usualLength, bytes.length - 1);
    return bytes[first] + bytes[(first + last) >>> 1] + bytes[last];
  }

  public long footprint() {
    return footprint;
  }

  /** Gives the pages back. The arena must not be used again. */
  public void recycle() {
    for (int i = 0; i < pageCount; i++) {
      if (pages[i].length == LARGEST_PAGE) {
        pool.recycle(pages[i]);
      }
    }
  }

  private void newPage(int least) {
    int size = (int) Math.max(least, Math.min(LARGEST_PAGE, Math.max(FIRST_PAGE, footprint / 2)));
    usualLength = (int) Math.min(MOST_TOUCHED, footprint / Math.max(1, added));
    if (pageCount == pages.length) {
      pages = Arrays.copyOf(pages, 2 * pageCount);
    }
    page = new ByteOutput(pool.bytes(size));
    pages[pageCount++] = page.array();
    footprint += size;
  }
}
