package bulti.executor.shuffle;

import bulti.core.message.MapOutput;
import bulti.core.plan.ShuffleId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Remembers where each shuffle's outputs are, so that an executor asks the driver once. */
public final class MapOutputs {
  private final Function<ShuffleId, @Nullable List<MapOutput>> driver;
  private final Map<ShuffleId, Entry> entries = new ConcurrentHashMap<>();

  public MapOutputs(Function<ShuffleId, @Nullable List<MapOutput>> driver) {
    this.driver = driver;
  }

  /** Forgets a shuffle: it was dropped, or what is remembered led to a failure. */
  public void forget(ShuffleId shuffle) {
    entries.remove(shuffle);
  }

  /** The outputs as of {@code epoch} or later, or null if one is missing. */
  @Nullable Directory of(ShuffleId shuffle, long epoch) {
    Entry entry = entries.computeIfAbsent(shuffle, ignored -> new Entry());
    synchronized (entry) {
      if (entry.directory == null || entry.epoch < epoch) {
        List<MapOutput> outputs = driver.apply(shuffle);
        entry.directory = outputs == null ? null : Directory.of(outputs);
        entry.epoch = epoch;
      }
      return entry.directory;
    }
  }

  /**
   * A shuffle's outputs.
   *
   * @param ranks each output's place among them, by its task
   * @param holders the executors with the tasks whose outputs they hold
   */
  record Directory(List<MapOutput> outputs, Map<Long, Integer> ranks, List<Holder> holders) {
    static Directory of(List<MapOutput> outputs) {
      Map<Long, Integer> ranks = new HashMap<>();
      Map<String, List<MapOutput>> byExecutor = new LinkedHashMap<>();
      for (MapOutput output : outputs) {
        ranks.put(output.task(), ranks.size());
        if (output.bytes() > 0) {
          byExecutor.computeIfAbsent(output.executor().id(), id -> new ArrayList<>()).add(output);
        }
      }
      List<Holder> holders = new ArrayList<>();
      for (List<MapOutput> held : byExecutor.values()) {
        holders.add(new Holder(held));
      }
      return new Directory(outputs, ranks, holders);
    }

    int rankOf(long task) {
      return Objects.requireNonNull(ranks.get(task));
    }
  }

  /** An executor's outputs of one shuffle. */
  static final class Holder {
    final MapOutput first;
    final long[] tasks;

    Holder(List<MapOutput> held) {
      this.first = held.get(0);
      this.tasks = new long[held.size()];
      Arrays.setAll(tasks, i -> held.get(i).task());
    }
  }

  private static final class Entry {
    @Nullable Directory directory;
    long epoch;
  }
}
