package bulti.benchmarks.micro;

import bulti.core.bytes.CodecProvider;
import bulti.core.plan.Arrangement;
import bulti.core.task.TaskMetrics;
import bulti.executor.disk.Compression;
import bulti.executor.disk.LocalDirs;
import bulti.executor.records.PairInput;
import bulti.executor.records.Workspace;
import bulti.executor.sort.Sorting;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.infra.Blackhole;
import scala.Tuple2;

/** The time to encode, sort and decode one pair of a million. */
public class SortBenchmark extends Microbenchmark implements Workspace.Lifetime {
  private static final int COUNT = 1_000_000;

  @Param({"long", "word", "address"})
  public String keys = "";

  private final List<@Nullable Object> pairs = new ArrayList<>();
  private final CodecProvider codecs = codecs();
  private final LocalDirs scratch = newScratch();

  @Setup
  public void makePairs() {
    SplittableRandom random = new SplittableRandom(1);
    for (int i = 0; i < COUNT; i++) {
      pairs.add(new Tuple2<>(key(keys, random.nextInt(COUNT)), i));
    }
  }

  @TearDown
  public void removeScratch() {
    scratch.close();
  }

  @Benchmark
  @OperationsPerInvocation(COUNT)
  public void naturalOrder(Blackhole sink) {
    sort(null, sink);
  }

  @Benchmark
  @OperationsPerInvocation(COUNT)
  @SuppressWarnings("unchecked")
  public void usersComparator(Blackhole sink) {
    sort((first, second) -> ((Comparable<Object>) second).compareTo(first), sink);
  }

  @Override
  public boolean cachesObjects() {
    return false;
  }

  @Override
  public void checkCancelled() {}

  /** A sort that never spills opens nothing. */
  @Override
  public void onCompletion(AutoCloseable cleanup) {}

  private void sort(@Nullable Comparator<Object> order, Blackhole sink) {
    Workspace workspace =
        new Workspace(
            codecs, ampleMemory(), scratch, new TaskMetrics(), Compression.IF_HALVED, this);
    Sorting.of(workspace, new Arrangement.Sorted(order, true), new PairInput.Live(pairs.iterator()))
        .forEachRemaining(sink::consume);
  }

  private static LocalDirs newScratch() {
    try {
      return LocalDirs.below(List.of(Path.of(System.getProperty("java.io.tmpdir"))));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
