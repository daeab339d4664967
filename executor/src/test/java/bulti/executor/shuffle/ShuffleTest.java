package bulti.executor.shuffle;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import bulti.core.bytes.Codec;
import bulti.core.function.Binary;
import bulti.core.key.Keys;
import bulti.core.message.ExecutorAddress;
import bulti.core.message.MapOutput;
import bulti.core.message.Outcome;
import bulti.core.message.ShuffleCustody;
import bulti.core.plan.Arrangement;
import bulti.core.plan.Partitioning;
import bulti.core.plan.ShuffleId;
import bulti.executor.disk.LocalDirs;
import bulti.executor.records.PairReader;
import bulti.executor.records.WholePairs;
import bulti.executor.records.Workbench;
import bulti.executor.table.UnstableHashException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import scala.Tuple2;

class ShuffleTest {
  private static final ShuffleId SHUFFLE = new ShuffleId(1, 0);
  private static final int PARTITIONS = 3;

  record ByHash() implements Partitioning {
    @Override
    public int numPartitions() {
      return PARTITIONS;
    }

    @Override
    public int getPartition(Object key) {
      return Keys.partition(key, PARTITIONS);
    }

    @Override
    public boolean placesByHash() {
      return true;
    }
  }

  /** Executors on hosts of their own, which reach each other's stores through the port. */
  static final class Hosts implements AutoCloseable {
    final List<Workbench> benches = new ArrayList<>();
    final List<ShuffleEnvironment> sites = new ArrayList<>();
    final List<MapOutput> outputs = new ArrayList<>();
    final List<Outcome.FetchFailed> failures = new ArrayList<>();

    Hosts(long... budgets) throws IOException {
      this(false, budgets);
    }

    /** Executors that are {@code local} hold outputs in memory, and serve only themselves. */
    Hosts(boolean local, long... budgets) throws IOException {
      for (long budget : budgets) {
        Workbench bench = new Workbench(budget);
        LocalDirs scratch = bench.workspace.scratch();
        String id = Integer.toString(sites.size());
        benches.add(bench);
        sites.add(
            new ShuffleEnvironment(
                new ExecutorAddress(
                    id, "host" + id, 0, List.of(scratch.folders().get(0).toString())),
                local ? new ShuffleStore(scratch, bench.budget) : new ShuffleStore(scratch),
                new MapOutputs(shuffle -> outputs),
                holder -> new ShuffleCustody(sites.get(Integer.parseInt(holder)).address(), false),
                peer -> sites.get(Integer.parseInt(peer.id())).store(),
                true,
                new FetchPolicy(Duration.ofMinutes(1), 0, Duration.ZERO)));
      }
    }

    MapOutput write(int host, Arrangement arrangement, List<? extends Tuple2<?, ?>> pairs) {
      HashWitness witness = new HashWitness(key -> 0);
      MapOutput output =
          new ShuffleWriter(
                  sites.get(host),
                  benches.get(host).workspace,
                  new ByHash(),
                  witness,
                  outputs.size())
              .write(SHUFFLE, arrangement, new ArrayList<Object>(pairs).iterator());
      outputs.add(output);
      return output;
    }

    MapOutput write(int host, List<? extends Tuple2<?, ?>> pairs) {
      return write(host, new Arrangement.AsWritten(), pairs);
    }

    PairReader open(int host, int partition) {
      return new ShuffleReader(sites.get(host), benches.get(host).workspace, SHUFFLE, failures::add)
          .open(partition, 0);
    }

    List<Object> read(int host, int partition) {
      PairReader reader = open(host, partition);
      Codec codec = Workbench.CODECS.newCodec();
      List<Object> pairs = new ArrayList<>();
      while (reader.next()) {
        pairs.add(WholePairs.read(reader.pair(), codec));
      }
      return pairs;
    }

    @Override
    public void close() {
      benches.forEach(Workbench::close);
    }
  }

  @Test
  void aReducerGetsItsPairsInTheOrderOfTheMapTasksWhereverItRuns() throws IOException {
    try (Hosts hosts = new Hosts(Workbench.TINY, Workbench.AMPLE, Workbench.TINY)) {
      List<Tuple2<Integer, String>> all = new ArrayList<>();
      for (int map = 0; map < 6; map++) {
        List<Tuple2<Integer, String>> pairs = pairs(map, map == 3 ? 0 : 20_000);
        hosts.write(map % 2, pairs);
        all.addAll(pairs);
      }
      for (int host = 0; host < 3; host++) {
        int partition = host;
        assertThat(hosts.read(host, partition))
            .isEqualTo(all.stream().filter(pair -> pair._1() % PARTITIONS == partition).toList());
      }
      assertThat(hosts.benches.get(2).workspace.metrics().shuffleLocalBytes).isZero();
      assertThat(hosts.benches.get(2).workspace.metrics().shuffleRemoteBytes).isPositive();
    }
  }

  @Test
  void aMapTaskLeavesOneDataFileAndItsIndexUntilTheShuffleIsDropped() throws IOException {
    try (Hosts hosts = new Hosts(Workbench.TINY)) {
      hosts.write(0, pairs(0, 20_000));
      hosts.benches.get(0).endTask();
      assertThat(hosts.benches.get(0).files())
          .extracting(file -> file.getFileName().toString())
          .containsExactly("shuffle-0.data", "shuffle-0.index");

      hosts.sites.get(0).store().drop(SHUFFLE, Runnable::run);
      assertThat(hosts.benches.get(0).files()).isEmpty();
    }
  }

  @Test
  void aLocalExecutorHoldsOutputsInMemoryUntilThatIsNeeded() throws IOException {
    try (Hosts hosts = new Hosts(true, 32 << 20)) {
      Workbench bench = hosts.benches.get(0);
      List<Tuple2<Integer, String>> all = new ArrayList<>();
      for (int count : List.of(20_000, 0, 500_000, 20_000, 100)) {
        all.addAll(pairs(count, count));
        hosts.write(0, pairs(count, count));
      }
      List<?> expected = all.stream().filter(pair -> pair._1() % PARTITIONS == 1).toList();

      assertThat(bench.files())
          .extracting(file -> file.getFileName().toString())
          .containsExactly("shuffle-2.data", "shuffle-2.index");
      assertThat(hosts.read(0, 1).equals(expected)).as("from memory and a file").isTrue();

      PairReader begun = hosts.open(0, 1);
      assertThat(begun.next()).isTrue();
      assertThat(bench.budget.tryCache(30 << 20) && bench.budget.tryCache((2 << 20) - 1)).isTrue();

      assertThat(bench.files()).hasSize(8);
      assertThat(1 + begun.skipAll()).isEqualTo(expected.size());
      assertThat(hosts.read(0, 1).equals(expected)).as("from files").isTrue();
    }
  }

  @Test
  void aShuffleThatIsDroppedGivesItsMemoryBack() throws IOException {
    try (Hosts hosts = new Hosts(true, Workbench.AMPLE, 0)) {
      ShuffleStore store = hosts.sites.get(0).store();
      long room = store.roomInMemory();
      MapOutput held = hosts.write(0, pairs(0, 20_000));

      assertThat(store.roomInMemory()).isLessThan(room - held.bytes() - 20 * PARTITIONS);
      assertThat(hosts.write(1, pairs(0, 20_000)).fingerprint()).isEqualTo(held.fingerprint());
      store.drop(SHUFFLE, Runnable::run);
      assertThat(store.roomInMemory()).isEqualTo(room);
    }
  }

  @Test
  void theFingerprintFollowsTheContentAndNotTheMemory() throws IOException {
    try (Hosts hosts = new Hosts(Workbench.TINY, Workbench.AMPLE)) {
      List<Tuple2<Integer, String>> pairs = new ArrayList<>(pairs(0, 20_000));
      long first = hosts.write(0, pairs).fingerprint();
      assertThat(hosts.write(1, pairs).fingerprint()).isEqualTo(first);

      pairs.set(777, new Tuple2<>(pairs.get(777)._1(), "changed"));
      assertThat(hosts.write(1, pairs).fingerprint()).isNotEqualTo(first);
    }
  }

  @Property(tries = 120, seed = "7")
  void damageToEitherFileIsAFetchFailureThatNamesTheOutput(@ForAll long seed) throws IOException {
    SplittableRandom random = new SplittableRandom(seed);
    try (Hosts hosts = new Hosts(Workbench.AMPLE, Workbench.TINY)) {
      hosts.write(0, pairs(0, 50));
      MapOutput damaged = hosts.write(1, pairs(1, 3000));
      hosts.write(0, pairs(2, 50));
      Path file = hosts.benches.get(1).files().get(random.nextInt(2));
      byte[] bytes = Files.readAllBytes(file);
      int at = random.nextInt(bytes.length);
      bytes[at] ^= (byte) (1 + random.nextInt(255));
      switch (random.nextInt(4)) {
        case 0 -> Files.delete(file);
        case 1 -> Files.write(file, Arrays.copyOf(bytes, at));
        default -> Files.write(file, bytes);
      }
      int reader = random.nextInt(2);

      assertThatThrownBy(() -> IntStream.range(0, PARTITIONS).forEach(p -> hosts.read(reader, p)))
          .isInstanceOf(FetchFailedException.class);
      assertThat(hosts.failures).extracting(Outcome.FetchFailed::output).containsExactly(damaged);
    }
  }

  @Test
  void aKeyThatTheDriverHashesOtherwiseFailsNamingItsClass() throws IOException {
    try (Hosts hosts = new Hosts(Workbench.AMPLE)) {
      List<Tuple2<Duration, Integer>> pairs = List.of(new Tuple2<>(Duration.ofDays(1), 1));
      assertThatThrownBy(() -> hosts.write(0, pairs))
          .isInstanceOf(UnstableHashException.class)
          .hasMessageContaining("java.time.Duration");
    }
  }

  @Test
  void repeatedKeysAreCombinedBeforeTheShuffle() throws IOException {
    Binary<Integer, Integer, Integer> sum = Integer::sum;
    try (Hosts hosts = new Hosts(Workbench.AMPLE)) {
      hosts.write(
          0,
          new Arrangement.Combined(null, sum, sum, true),
          IntStream.range(0, 9000).mapToObj(i -> new Tuple2<>(i % 3, 1)).toList());
      assertThat(hosts.read(0, 2)).containsExactly(new Tuple2<>(2, 3000));
    }
  }

  static List<Tuple2<Integer, String>> pairs(int seed, int count) {
    SplittableRandom random = new SplittableRandom(seed);
    return IntStream.range(0, count)
        .mapToObj(i -> new Tuple2<>(random.nextInt(1000), Long.toHexString(random.nextLong())))
        .toList();
  }
}
