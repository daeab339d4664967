package bulti.driver;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import bulti.core.plan.PlanNode;
import bulti.core.plan.Sink;
import bulti.core.plan.Source;
import bulti.core.plan.Split;
import bulti.core.task.TaskScope;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.FutureTask;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import scala.Tuple2;

/** Saves, caches and checkpoints, and what becomes of them. */
class KeptDataTest extends LocalEngine {
  private static final List<String> STEPS = new CopyOnWriteArrayList<>();
  private static final Map<Integer, List<Object>> WRITTEN = new ConcurrentHashMap<>();

  @BeforeEach
  void clear() {
    STEPS.clear();
    WRITTEN.clear();
  }

  @Test
  void aSaveCommitsTheReceiptsInOrder() throws IOException {
    engine.jobs().save(plans.numbers(3), new Store(3), ORIGIN);

    assertThat(STEPS).containsExactly("open", "commit [0, 1, 2]");
  }

  @Test
  void aSaveThatFailsOrCannotBeShippedIsAborted() {
    Object culprit = new Object();
    for (PlanNode dataset :
        List.of(
            plans.map(plans.numbers(2), number -> List.of().get(0)),
            plans.map(plans.numbers(2), number -> culprit))) {
      STEPS.clear();
      assertThatThrownBy(() -> engine.jobs().save(dataset, new Store(2), ORIGIN))
          .isInstanceOf(JobFailedException.class);
      assertThat(STEPS).containsExactly("open", "abort");
    }
  }

  @Test
  void stoppingWaitsForASaveToCleanUp() throws InterruptedException {
    PlanNode endless = endless();
    FutureTask<Object> save =
        new FutureTask<>(
            () -> {
              engine.jobs().save(endless, new Store(2), ORIGIN);
              return "saved";
            });
    new Thread(save).start();
    until(() -> CALLS.get() == 2);
    engine.stop(0);

    assertThat(STEPS).containsExactly("open", "abort");
  }

  @Test
  void aPersistedDatasetIsComputedOnceUntilItIsUnpersisted() {
    PlanNode dataset = counted(2);
    engine.cacheManager().persist(dataset, Plans.MEMORY);
    collect(dataset);
    collect(dataset);
    assertThat(CALLS).hasValue(20);
    assertThat(engine.<Long>readStatus(all -> all.cache(dataset.id()).partitions())).isEqualTo(2);
    assertThat(engine.cacheManager().preferredHosts(plans.map(dataset, n -> n), 1))
        .containsExactly("localhost");

    engine.cacheManager().unpersist(dataset, true);
    assertThat(engine.cacheManager().persisted()).isEmpty();
    collect(dataset);
    assertThat(CALLS).hasValue(40);
  }

  @Test
  void aCheckpointIsComputedOnceAndCutsTheLineage() {
    PlanNode dataset = counted(2);
    engine.checkpoints().mark(dataset, new Store(2));
    assertThat(engine.checkpoints().isCheckpointed(dataset)).isFalse();

    assertThat(collect(shuffled(dataset))).hasSize(20);
    assertThat(collect(dataset)).hasSize(20);
    assertThat(CALLS).hasValue(20);
    assertThat(engine.checkpoints().isCheckpointed(dataset)).isTrue();
    assertThat(dataset.parents()).isEmpty();
  }

  @Test
  void aLocalCheckpointThatIsGoneSaysSo() {
    PlanNode dataset = counted(2);
    engine.checkpoints().mark(dataset, null);
    assertThat(collect(dataset)).isEqualTo(collect(dataset)).hasSize(20);
    assertThat(CALLS).hasValue(20);
    engine.cacheManager().unpersist(dataset, true);

    assertThatThrownBy(() -> collect(dataset))
        .hasMessageContaining("of the local checkpoint of RDD");
  }

  @Test
  void whatCanNoLongerBeReachedIsRemovedAndTheRestIsKept()
      throws IOException, InterruptedException {
    start("local[2]", Map.of("spark.bulti.memory.budget", "4m"));
    PlanNode kept = throughFiles(counted(2));
    collect(kept);
    long keptFiles = files();
    cacheAShuffleAndForgetIt();
    assertThat(files()).isGreaterThan(keptFiles);

    until(
        () -> {
          System.gc();
          return files() == keptFiles
              && engine
                      .readStatus(all -> all.cachedOn(all.livingExecutors().get(0).id()))
                      .memoryBytes()
                  == 0;
        });
    assertThat(collect(kept)).hasSize(20);
    assertThat(CALLS).hasValue(20);
  }

  @Test
  void aLongLoopOfShufflesLeavesFewFilesWithoutBeingAsked() throws InterruptedException {
    for (int round = 0; round < 300; round++) {
      collect(shuffled(plans.numbers(1)));
    }

    until(() -> files() < 20);
  }

  private void cacheAShuffleAndForgetIt() {
    PlanNode dataset = throughFiles(throughFiles(plans.numbers(2)));
    engine.cacheManager().persist(dataset, Plans.MEMORY);
    collect(dataset);
  }

  /** Shuffles the numbers with too much ballast for their map outputs to stay in memory. */
  private PlanNode throughFiles(PlanNode numbers) {
    PlanNode pairs = plans.map(numbers, number -> new Tuple2<>(number, new byte[200_000]));
    return plans.map(plans.shuffle(2, pairs), pair -> ((Tuple2<?, ?>) pair)._1());
  }

  private long files() {
    return Arrays.stream(scratch.toFile().listFiles())
        .mapToLong(folder -> folder.list().length)
        .sum();
  }

  private record Part(int index) implements Split {}

  /** Keeps partitions in this JVM. */
  private record Store(int partitions) implements Sink, Source, Checkpoint {
    @Override
    public void open() {
      STEPS.add("open");
    }

    @Override
    public String write(Iterator<Object> records, TaskScope scope) {
      List<Object> copy = new ArrayList<>();
      records.forEachRemaining(copy::add);
      scope.requireCommitRight();
      WRITTEN.put(scope.identity().partition(), copy);
      return Integer.toString(scope.identity().partition());
    }

    @Override
    public boolean allowsRewrite() {
      return true;
    }

    @Override
    public void commit(List<String> receipts) {
      STEPS.add("commit " + receipts);
    }

    @Override
    public void abort() {
      STEPS.add("abort");
    }

    @Override
    public List<Part> splits() {
      return IntStream.range(0, partitions).mapToObj(Part::new).toList();
    }

    @Override
    public Iterator<Object> read(Split split, TaskScope scope) {
      return WRITTEN.get(((Part) split).index).iterator();
    }

    @Override
    public Sink sink() {
      return this;
    }

    @Override
    public Source source() {
      return this;
    }
  }
}
