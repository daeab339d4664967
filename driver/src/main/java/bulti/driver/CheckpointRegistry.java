package bulti.driver;

import bulti.core.plan.PartitionFunction;
import bulti.core.plan.PlanNode;
import bulti.core.plan.Source;
import bulti.core.plan.Split;
import bulti.core.plan.Storage;
import bulti.core.task.TaskScope;
import bulti.driver.scheduler.Signal;
import bulti.driver.stage.Planner;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Makes the checkpoints that a job's lineage asks for before the job runs, so that each dataset is
 * computed once and the job sees exactly what was stored.
 */
public final class CheckpointRegistry {
  private final Planner planner;
  private final SchedulerLoop loop;
  private final JobSubmitter submitter;
  private final CacheManager cacheManager;
  private final ContextCleaner cleaner;
  private final Map<Integer, Mark> marks = new ConcurrentHashMap<>();
  private final Set<Integer> unwritten = ConcurrentHashMap.newKeySet();

  /** Its lock is held while the checkpoint is written. */
  private static final class Mark {
    /** Null for a local checkpoint. */
    final @Nullable Checkpoint destination;

    Mark(@Nullable Checkpoint destination) {
      this.destination = destination;
    }
  }

  CheckpointRegistry(
      Planner planner,
      SchedulerLoop loop,
      JobSubmitter submitter,
      CacheManager cacheManager,
      ContextCleaner cleaner) {
    this.planner = planner;
    this.loop = loop;
    this.submitter = submitter;
    this.cacheManager = cacheManager;
    this.cleaner = cleaner;
  }

  /**
   * The next job that needs the dataset first writes it and cuts its lineage. The latest mark
   * counts, until the checkpoint is made.
   *
   * @param destination null for the executors' caches; the dataset is then persisted, with disk
   */
  public void mark(PlanNode dataset, @Nullable Checkpoint destination) {
    if (isCheckpointed(dataset)) {
      return;
    }
    if (destination == null) {
      Storage old = dataset.storage();
      cacheManager.persist(
          dataset,
          old.keeps()
              ? new Storage(true, old.memory(), old.offHeap(), old.deserialized(), old.replicas())
              : new Storage(true, true, false, true, 1));
      if (old.keeps() && !old.disk()) {
        loop.post(new Signal.BackedWithDisk(dataset.id()));
      }
    }
    int id = dataset.id();
    unwritten.add(id);
    if (marks.put(id, new Mark(destination)) == null) {
      cleaner.whenUnreachable(
          dataset,
          () -> {
            unwritten.remove(id);
            marks.remove(id);
          });
    }
  }

  public boolean isMarked(PlanNode dataset) {
    return marks.containsKey(dataset.id());
  }

  /** Whether a checkpoint of either kind has been made. */
  public boolean isCheckpointed(PlanNode dataset) {
    return marks.containsKey(dataset.id()) && !unwritten.contains(dataset.id());
  }

  /** Whether the dataset's latest mark, made or not, is for the executors' caches. */
  public boolean isLocal(PlanNode dataset) {
    Mark mark = marks.get(dataset.id());
    return mark != null && mark.destination == null;
  }

  /** Where the dataset's latest mark says to write it, unless there is none or it is local. */
  public @Nullable Checkpoint destination(PlanNode dataset) {
    Mark mark = marks.get(dataset.id());
    return mark == null ? null : mark.destination;
  }

  /** Makes the marked checkpoints in the dataset's lineage, ancestors first. */
  void makeFor(PlanNode last, JobOrigin origin) throws IOException {
    if (unwritten.isEmpty()) {
      return;
    }
    for (PlanNode dataset : marked(last)) {
      Mark mark = Objects.requireNonNull(marks.get(dataset.id()));
      synchronized (mark) {
        if (unwritten.contains(dataset.id())) {
          Source copy = write(dataset, mark.destination, origin.within(origin.action().lasting()));
          planner.replaceLineage(dataset, copy);
          loop.post(new Signal.LineageCut(dataset.id()));
          unwritten.remove(dataset.id());
        }
      }
    }
  }

  private Source write(PlanNode dataset, @Nullable Checkpoint destination, JobOrigin origin)
      throws IOException {
    if (destination != null) {
      submitter.save(dataset, destination.sink(), origin);
      return destination.source();
    }
    if (!dataset.storage().disk()) {
      // Its storage was changed after it was marked.
      mark(dataset, null);
    }
    submitter.collect(JobRequest.of(dataset, new Drain(), origin), null, null).await();
    return new CachedOnly(dataset.toString(), dataset.partitions());
  }

  private List<PlanNode> marked(PlanNode last) {
    List<PlanNode> found = new ArrayList<>();
    Set<PlanNode> seen = new HashSet<>(List.of(last));
    Deque<PlanNode> open = new ArrayDeque<>(seen);
    while (!open.isEmpty()) {
      PlanNode dataset = open.pop();
      if (unwritten.contains(dataset.id())) {
        found.add(dataset);
      }
      for (PlanNode parent : dataset.parents()) {
        if (seen.add(parent)) {
          open.push(parent);
        }
      }
    }
    // A dataset is made after its parents, so it has a higher id.
    found.sort(Comparator.comparingInt(PlanNode::id));
    return found;
  }

  /** Computes a partition for the sake of the cache. */
  private record Drain() implements PartitionFunction {
    @Override
    public Iterator<Object> apply(int partition, Inputs inputs, TaskScope scope) {
      inputs.open(0).forEachRemaining(record -> {});
      return Collections.emptyIterator();
    }
  }

  /**
   * What is left of a local checkpoint's lineage. It is read only if the cache lacks a partition.
   */
  private record CachedOnly(String dataset, int partitions) implements Source {
    @Override
    public List<Part> splits() {
      return IntStream.range(0, partitions).mapToObj(Part::new).toList();
    }

    @Override
    public Iterator<Object> read(Split split, TaskScope scope) throws IOException {
      throw new IOException(
          ("Partition %d of the local checkpoint of %s is gone: its executor was lost, or the RDD"
                  + " was unpersisted. Use checkpoint(), which writes to a file system, for data"
                  + " that must outlast executors.")
              .formatted(((Part) split).partition, dataset));
    }
  }

  private record Part(int partition) implements Split {}
}
