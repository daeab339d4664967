package bulti.executor.table;

import bulti.executor.memory.ArrayPool;
import java.util.ArrayList;
import java.util.List;

/**
 * The handles of a grouping's values in the order of their arrival, each beside the number of its
 * cell. It grows by pages, since doubling an array would touch three times the memory.
 */
final class CellLog {
  private static final int LONGEST_PAGE = 1 << 14;

  private final ArrayPool pool;
  private final List<Page> pages = new ArrayList<>();
  private Page last = new Page(new int[0], new long[0]);
  private int size;
  private long capacity;

  CellLog(ArrayPool pool) {
    this.pool = pool;
  }

  /** Appends up to {@link KeyTable#BATCH} values. */
  void add(int[] cells, long[] handles, int count) {
    if (last.size + count > last.cells.length) {
      int length = (int) Math.max(KeyTable.BATCH, Math.min(LONGEST_PAGE, capacity));
      last = new Page(pool.ints(length), pool.longs(length));
      pages.add(last);
      capacity += length;
    }
    System.arraycopy(cells, 0, last.cells, last.size, count);
    System.arraycopy(handles, 0, last.handles, last.size, count);
    last.size += count;
    size += count;
  }

  /** With the array that {@link #sort} makes. */
  long footprint() {
    return 12 * capacity + 9L * size;
  }

  /** For each cell below {@code cellCount}, how many values it has, two places further on. */
  int[] count(int cellCount) {
    int[] counts = new int[cellCount + 2];
    for (Page page : pages) {
      page.count(counts);
    }
    return counts;
  }

  /**
   * Empties the log, and returns the handles by cell and then by arrival. What {@link #count} gave
   * becomes where each cell's handles begin.
   */
  long[] sort(int[] counts) {
    for (int cell = 2; cell < counts.length; cell++) {
      counts[cell] += counts[cell - 1];
    }
    // Only a few lengths occur, so that the next table finds its array in the pool.
    int step = Math.max(1, Integer.highestOneBit(size) / 8);
    long[] sorted = pool.longs((size + step - 1) / step * step);
    for (Page page : pages) {
      page.scatter(counts, sorted);
    }
    recycle();
    return sorted;
  }

  void recycle() {
    for (Page page : pages) {
      pool.recycle(page.cells);
      pool.recycle(page.handles);
    }
    pages.clear();
    last = new Page(new int[0], new long[0]);
  }

  private static final class Page {
    final int[] cells;
    final long[] handles;
    int size;

    Page(int[] cells, long[] handles) {
      this.cells = cells;
      this.handles = handles;
    }

    void count(int[] counts) {
      for (int i = 0; i < size; i++) {
        counts[cells[i] + 2]++;
      }
    }

    void scatter(int[] next, long[] sorted) {
      for (int i = 0; i < size; i++) {
        sorted[next[cells[i] + 1]++] = handles[i];
      }
    }
  }
}
