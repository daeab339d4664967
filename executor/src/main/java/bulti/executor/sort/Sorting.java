package bulti.executor.sort;

import bulti.core.bytes.ByteInput;
import bulti.core.bytes.ByteOutput;
import bulti.core.bytes.Codec;
import bulti.core.function.CountableCursor;
import bulti.core.function.Cursor;
import bulti.core.plan.Arrangement;
import bulti.executor.memory.Reservation;
import bulti.executor.records.PairInput;
import bulti.executor.records.PairReader;
import bulti.executor.records.PartitionedWriter;
import bulti.executor.records.Spill;
import bulti.executor.records.StoredPair;
import bulti.executor.records.WholePairs;
import bulti.executor.records.Workspace;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Sorts a partition's pairs by key, stably. */
public final class Sorting {
  /**
   * What reading one run holds, beside its largest pair: the reader's buffer and a decompressed
   * frame.
   */
  private static final long BYTES_PER_RUN = 320 << 10;

  private final Workspace workspace;
  private final KeyOrder order;
  private final Codec codec;
  private final Reservation memory;
  private List<Spill> runs = new ArrayList<>();
  private SortBuffer buffer;
  private int largestPair;

  /** What covers the keys of all runs. */
  private @Nullable KeyKind spilledKind;

  private Sorting(Workspace workspace, Arrangement.Sorted sorted) {
    this.workspace = workspace;
    this.order = new KeyOrder(sorted);
    this.codec = workspace.codecs().newCodec();
    this.memory = workspace.memory().reserve();
    this.buffer = new SortBuffer(order, codec, memory.arrays());
  }

  /** Reads the whole input, and returns its pairs in order. */
  public static Iterator<@Nullable Object> of(
      Workspace workspace, Arrangement.Sorted sorted, PairInput input) {
    Sorting sorting = new Sorting(workspace, sorted);
    if (input instanceof PairInput.Live live) {
      sorting.addAll(live.pairs());
    } else {
      PairReader reader = ((PairInput.Stored) input).reader();
      while (reader.next()) {
        sorting.add(reader.pair());
      }
    }
    return sorting.runs.isEmpty() ? sorting.fromMemory() : sorting.fromRuns();
  }

  private void addAll(Iterator<@Nullable Object> pairs) {
    ByteOutput out = new ByteOutput(256);
    ByteInput in = new ByteInput();
    StoredPair pair = new StoredPair();
    pairs.forEachRemaining(
        record -> {
          out.clear();
          WholePairs.write(PairInput.pair(record), true, codec, out);
          in.reset(out.array(), 0, out.size());
          pair.readFrom(in);
          add(pair);
        });
  }

  private void add(StoredPair pair) {
    buffer.add(pair);
    largestPair = Math.max(largestPair, pair.length());
    if (!memory.covers(buffer.footprint())) {
      spill();
    }
  }

  private void spill() {
    KeyKind kind = buffer.kind();
    if (kind != null) {
      spilledKind = spilledKind == null ? kind : spilledKind.with(kind);
    }
    buffer.sort();
    PartitionedWriter writer = Spill.begin(workspace, 1);
    for (int place = 0; place < buffer.size(); place++) {
      buffer.get(place).copyTo(writer.begin(0));
      writer.end(0);
    }
    runs.add(Spill.finish(workspace, writer));
    clear();
  }

  private void clear() {
    memory.release();
    buffer.recycle();
    buffer = new SortBuffer(order, codec, memory.arrays());
  }

  private Iterator<@Nullable Object> fromMemory() {
    // The keys of a count need no order, unless sorting them calls code that could fail.
    if (!buffer.sortsUndecoded()) {
      buffer.sort();
    }
    return new CountableCursor() {
      private int place;

      @Override
      protected long skipRest() {
        int pairs = buffer.size() - place;
        clear();
        return pairs;
      }

      @Override
      protected Object advance() {
        if (place == 0 && buffer.sortsUndecoded()) {
          buffer.sort();
        }
        if (place < buffer.size()) {
          return WholePairs.read(buffer.get(place++), codec);
        }
        clear();
        return END;
      }
    };
  }

  private Iterator<@Nullable Object> fromRuns() {
    spill();
    long perRun = BYTES_PER_RUN + 2L * largestPair;
    int width = (int) Math.max(2, Math.min(256, workspace.memory().fairShare() / 2 / perRun));
    memory.force(perRun * Math.min(width, runs.size()));
    while (runs.size() > width) {
      List<Spill> merged = new ArrayList<>();
      for (int from = 0; from < runs.size(); from += width) {
        merged.add(mergeToRun(runs.subList(from, Math.min(runs.size(), from + width))));
      }
      runs = merged;
    }
    Merge merge = new Merge(runs, Objects.requireNonNull(spilledKind), order, codec);
    return new Cursor() {
      @Override
      protected Object advance() {
        if (merge.next()) {
          return merge.decodedPair();
        }
        memory.release();
        return END;
      }
    };
  }

  private Spill mergeToRun(List<Spill> some) {
    if (some.size() == 1) {
      return some.get(0);
    }
    PartitionedWriter writer = Spill.begin(workspace, 1);
    for (Merge merge = new Merge(some, Objects.requireNonNull(spilledKind), order, codec);
        merge.next(); ) {
      merge.pair().copyTo(writer.begin(0));
      writer.end(0);
    }
    return Spill.finish(workspace, writer);
  }
}
