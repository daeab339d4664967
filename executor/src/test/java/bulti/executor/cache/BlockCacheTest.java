package bulti.executor.cache;

import static bulti.executor.cache.CacheBench.BYTES;
import static bulti.executor.cache.CacheBench.BYTES_OR_DISK;
import static bulti.executor.cache.CacheBench.DISK;
import static bulti.executor.cache.CacheBench.OBJECTS;
import static bulti.executor.cache.CacheBench.OBJECTS_OR_DISK;
import static bulti.executor.cache.CacheBench.OFF_HEAP;
import static bulti.executor.cache.CacheBench.task;
import static bulti.executor.cache.CacheBench.words;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import bulti.core.message.BlockId;
import bulti.core.message.BlockStatus;
import bulti.core.message.BlockStatus.State;
import bulti.core.message.PeerPort;
import bulti.core.plan.Storage;
import bulti.core.task.TaskScope;
import bulti.executor.cache.CacheBench.Node;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Random;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class BlockCacheTest {
  private static final long AMPLE = 64 << 20;
  private static final long TIGHT = 150 << 10;
  private static final BlockId BLOCK = new BlockId(1, 0);
  private static final List<Object> WORDS = words(40_000);

  private CacheBench bench;

  @BeforeEach
  void makeBench(@TempDir Path folder) {
    bench = new CacheBench(folder);
  }

  static List<Storage> levels() {
    return List.of(OBJECTS, BYTES, OBJECTS_OR_DISK, BYTES_OR_DISK, DISK, OFF_HEAP);
  }

  private static List<Object> slabs(int count, int bytes) {
    return Stream.<Object>generate(() -> new byte[bytes]).limit(count).toList();
  }

  @ParameterizedTest
  @MethodSource("levels")
  void partitionIsComputedOnceAndDroppedWithoutATrace(Storage level) throws IOException {
    Node node = bench.add(AMPLE, "8m");
    for (int pass = 0; pass < 3; pass++) {
      assertThat(node.read(BLOCK, level, WORDS)).isEqualTo(WORDS);
      assertThat(node.read(new BlockId(1, 1), level, List.of())).isEmpty();
    }
    assertThat(bench.computed).hasValue(WORDS.size());
    assertThat(node.last(BLOCK).memoryBytes() > 0).isEqualTo(level.memory());
    assertThat(node.isBudgetFree()).isEqualTo(!level.memory() || level.offHeap());

    node.cache.drop(dataset -> dataset == 1).run();
    assertThat(node.isBudgetFree()).isTrue();
    assertThat(node.files()).isEmpty();
  }

  @ParameterizedTest
  @MethodSource("levels")
  void partitionThatDoesNotFitIsNeverComputedTwiceInOnePass(Storage level) throws IOException {
    Node node = bench.add(TIGHT, "150k");
    assertThat(node.read(BLOCK, level, WORDS)).isEqualTo(WORDS);
    assertThat(bench.computed).hasValue(WORDS.size());
    assertThat(node.isBudgetFree()).isTrue();
    assertThat(node.last(BLOCK).state()).isEqualTo(level.disk() ? State.STORED : State.EVICTED);

    assertThat(node.read(BLOCK, level, WORDS)).isEqualTo(WORDS);
    assertThat(bench.computed).hasValue((level.disk() ? 1L : 2L) * WORDS.size());
  }

  @ParameterizedTest
  @MethodSource("levels")
  void computationThatThrowsLeavesNothingBehind(Storage level) throws IOException {
    for (long budget : new long[] {AMPLE, TIGHT}) {
      Node node = bench.add(budget, "150k");
      TaskScope task = task();
      Iterator<Object> failing =
          IntStream.range(0, 50_000).<Object>mapToObj(n -> "word " + 1 / (n - 49_000)).iterator();
      assertThatThrownBy(
              () ->
                  node.cache
                      .getOrCompute(BLOCK, level, task, () -> failing)
                      .forEachRemaining(word -> {}))
          .isInstanceOf(ArithmeticException.class);
      node.cache.taskEnded(task, false);
      assertThat(node.isBudgetFree()).isTrue();
      assertThat(node.files()).isEmpty();
    }
  }

  @Test
  void objectsAreKeptAsTheyAreAndBytesAreCopies() throws IOException {
    Node node = bench.add(AMPLE);
    List<Object> records = List.of(new int[] {1});
    assertThat(node.read(BLOCK, OBJECTS, records).get(0)).isSameAs(records.get(0));
    assertThat(node.read(new BlockId(2, 0), BYTES, records).get(0))
        .isNotSameAs(records.get(0))
        .isEqualTo(new int[] {1});
  }

  @Test
  void whatRecordsShareIsCountedOnce() throws IOException {
    Node node = bench.add(AMPLE);
    byte[] dictionary = new byte[10 << 20];
    node.read(
        BLOCK,
        OBJECTS,
        IntStream.range(0, 5000).<Object>mapToObj(n -> new Object[] {n, dictionary}).toList());
    assertThat(node.last(BLOCK).memoryBytes()).isBetween(10L << 20, 11L << 20);
  }

  @Test
  void objectsThatWentToDiskAreLetGoWhileTheRestIsWritten() throws IOException {
    AtomicReference<WeakReference<Object>> first = new AtomicReference<>();
    IntFunction<Object> slab =
        n -> {
          Object record = new byte[10_000];
          first.compareAndSet(null, new WeakReference<>(record));
          if (n == 99) {
            System.gc();
            assertThat(first.get().get()).isNull();
          }
          return record;
        };
    assertThat(
            bench
                .add(TIGHT)
                .cache
                .getOrCompute(
                    BLOCK,
                    OBJECTS_OR_DISK,
                    task(),
                    () -> IntStream.range(0, 100).mapToObj(slab).iterator()))
        .toIterable()
        .hasSize(100);
  }

  @Test
  void leastRecentlyUsedBlockIsEvicted() throws IOException {
    Node node = bench.add(250_000);
    for (int dataset : new int[] {1, 2, 1, 3}) {
      node.read(new BlockId(dataset, 0), OBJECTS, slabs(10, 10_000));
    }
    assertThat(Stream.of(1, 2, 3).map(dataset -> node.last(new BlockId(dataset, 0)).state()))
        .containsExactly(State.STORED, State.EVICTED, State.STORED);
  }

  @Test
  void partitionNeverEvictsItsSiblings() throws IOException {
    Node node = bench.add(250_000);
    for (int partition = 0; partition < 3; partition++) {
      node.read(new BlockId(1, partition), OBJECTS, slabs(10, 10_000));
    }
    assertThat(node.changes)
        .extracting(BlockStatus::state)
        .containsExactly(State.STORED, State.STORED, State.EVICTED);
  }

  @Test
  void evictedBlockMovesToDiskIfItsLevelAllows() throws IOException {
    Node node = bench.add(150_000);
    node.read(BLOCK, OBJECTS_OR_DISK, slabs(10, 10_000));
    node.read(new BlockId(2, 0), OBJECTS, slabs(10, 10_000));
    assertThat(node.last(BLOCK).state()).isEqualTo(State.MOVED_TO_DISK);
    assertThat(node.read(BLOCK, OBJECTS_OR_DISK, List.of())).hasSize(10);
  }

  @Test
  void blockThatIsBeingReadKeepsItsMemoryUntilTheTaskEnds() throws IOException {
    Node node = bench.add(150_000);
    TaskScope task = task();
    Iterator<Object> reading = node.open(BLOCK, OBJECTS, task, slabs(10, 10_000));
    node.read(new BlockId(2, 0), OBJECTS, slabs(10, 10_000));
    assertThat(node.last(BLOCK).state()).isEqualTo(State.STORED);

    node.cache.drop(dataset -> true).run();
    assertThat(reading.next()).isInstanceOf(byte[].class);
    assertThat(node.isBudgetFree()).isFalse();
    node.cache.taskEnded(task, true);
    assertThat(node.isBudgetFree()).isTrue();
  }

  @Test
  void failedAttemptTakesAlongTheBlocksThatItStoredAndNoOthers() throws IOException {
    Node node = bench.add(AMPLE);
    BlockId own = new BlockId(2, 0);
    node.read(BLOCK, OBJECTS, WORDS);
    TaskScope task = task();
    node.open(BLOCK, OBJECTS, task, WORDS);
    node.open(own, OBJECTS, task, WORDS);
    node.cache.taskEnded(task, false);
    assertThat(node.last(BLOCK).state()).isEqualTo(State.STORED);
    assertThat(node.last(own).state()).isEqualTo(State.REMOVED);
  }

  @Test
  void datasetDroppedDuringAComputationIsNotStored() throws IOException {
    Node node = bench.add(AMPLE);
    TaskScope task = task();
    Iterator<Object> records =
        node.cache.getOrCompute(
            BLOCK,
            OBJECTS,
            task,
            () -> {
              node.cache.drop(dataset -> true).run();
              return WORDS.iterator();
            });
    assertThat(records).toIterable().hasSameSizeAs(WORDS);
    assertThat(node.changes).isEmpty();
    assertThat(node.isBudgetFree()).isTrue();
  }

  @Test
  void secondTaskWaitsForTheFirstUnlessItIsKilled() throws Exception {
    Node node = bench.add(AMPLE);
    FutureTask<List<Object>> second =
        new FutureTask<>(() -> node.read(BLOCK, OBJECTS, List.of("twice")));
    node.cache.getOrCompute(
        BLOCK,
        OBJECTS,
        task(),
        () -> {
          assertThatThrownBy(() -> node.open(BLOCK, OBJECTS, task(new AtomicBoolean(true)), WORDS))
              .isInstanceOf(InterruptedException.class);
          Thread waiter = new Thread(second);
          waiter.start();
          while (waiter.isAlive() && waiter.getState() != Thread.State.TIMED_WAITING) {
            Thread.onSpinWait();
          }
          return List.<Object>of("once").iterator();
        });
    assertThat(second.get()).containsExactly("once");
  }

  @Test
  void damagedFileIsComputedAgainWhereverTheDamageIs() throws IOException {
    Node node = bench.add(AMPLE);
    List<Object> records = words(12_000);
    node.read(BLOCK, DISK, records);
    Random random = new Random(7);
    for (int round = 0; round < 24; round++) {
      Path file = node.files().get(0);
      byte[] bytes = Files.readAllBytes(file);
      if (round == 0) {
        Files.delete(file);
      } else if (round < 4) {
        Files.write(file, Arrays.copyOf(bytes, round == 1 ? 0 : random.nextInt(bytes.length)));
      } else {
        bytes[round < 20 ? round - 4 : random.nextInt(bytes.length)] ^= 0x40;
        Files.write(file, bytes);
      }
      assertThat(node.read(BLOCK, DISK, records)).isEqualTo(records);
      assertThat(bench.computed).hasValue((round + 2L) * records.size());
    }
  }

  @Test
  void failedFolderIsPassedOver() throws IOException {
    Node node = bench.add(AMPLE);
    Files.delete(node.scratch.folders().get(0));
    assertThat(node.read(BLOCK, DISK, WORDS)).isEqualTo(WORDS);
    assertThat(node.last(BLOCK).diskBytes()).isPositive();
  }

  @ParameterizedTest
  @MethodSource("levels")
  void peerIsReadInsteadOfComputing(Storage level) throws IOException {
    Node holder = bench.add(AMPLE, "8m");
    Node reader = bench.add(TIGHT);
    holder.read(BLOCK, level, WORDS);
    assertThat(reader.read(BLOCK, level, List.of())).isEqualTo(WORDS);
    assertThat(reader.isBudgetFree()).isTrue();
    assertThat(reader.files()).isEmpty();
    holder.cache.drop(dataset -> true).run();
    assertThat(holder.isBudgetFree()).isTrue();
  }

  @Test
  void hugeRecordTravelsInBoundedPieces() throws IOException {
    bench.add(AMPLE).read(BLOCK, OBJECTS, slabs(1, 9 << 20));
    assertThat((byte[]) bench.add(AMPLE).read(BLOCK, OBJECTS, List.of()).get(0)).hasSize(9 << 20);
    assertThat(bench.largestPiece.get()).isBetween(1L, (long) PeerPort.PIECE_BYTES);
  }

  @Test
  void peerThatDiesHalfwayCostsOnlyAComputation() throws IOException {
    Node holder = bench.add(AMPLE);
    holder.read(BLOCK, BYTES, slabs(50, 100_000));
    holder.piecesBeforeDying = 2;
    assertThat(bench.add(AMPLE).read(BLOCK, BYTES, slabs(50, 100_000))).hasSize(50);
    assertThat(bench.computed).hasValue(100);
  }

  @Test
  void replicaOutlivesTheOriginal() throws IOException {
    Storage twice = new Storage(false, true, false, true, 2);
    Node first = bench.add(AMPLE);
    Node second = bench.add(AMPLE);
    Node third = bench.add(AMPLE);
    first.read(BLOCK, twice, WORDS);
    first.piecesBeforeDying = 0;
    assertThat(second.read(BLOCK, twice, List.of())).isEqualTo(WORDS);
    assertThat(third.changes).isEmpty();
  }

  @Test
  @Tag("slow")
  void partitionMayPassTwoGibibytes() throws IOException {
    Node node = bench.add(AMPLE);
    TaskScope task = task();
    AtomicLong bytes = new AtomicLong();
    node.open(BLOCK, BYTES_OR_DISK, task, Collections.nCopies(2100, new byte[1 << 20]))
        .forEachRemaining(record -> bytes.addAndGet(((byte[]) record).length));
    assertThat(bytes).hasValue(2100L << 20);
    assertThat(node.last(BLOCK).diskBytes()).isGreaterThan(Integer.MAX_VALUE);
  }
}
