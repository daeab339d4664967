package bulti.driver;

import bulti.core.codec.CodecProvider;
import bulti.core.plan.Dataset;
import bulti.core.plan.Sink;
import bulti.core.plan.Terminal;
import bulti.core.plan.UserCode;
import bulti.driver.event.JobProperties;
import bulti.driver.scheduler.JobSpec;
import bulti.driver.scheduler.Signal;
import bulti.driver.stage.Planner;
import bulti.driver.stage.StageGraph;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import org.jspecify.annotations.Nullable;

/** Plans jobs on the threads that ask for them, and hands them to the scheduler. */
final class Submitter {
  /** A straggler that lost to its copy must not hold up the commit for long. */
  private static final long SETTLE_BEFORE_COMMIT_SECONDS = 2;

  private static final long SETTLE_BEFORE_ABORT_SECONDS = 10;
  private static final long SAVES_AT_STOP_SECONDS = 30;

  private final Planner planner;
  private final SchedulerLoop loop;
  private final Accumulators accumulators;
  private final CodecProvider codecs;
  private final ClassLoader loader;
  private final EventBus events;
  private final AtomicInteger nextJob = new AtomicInteger();
  private final Map<Integer, JobSpec> open = new ConcurrentHashMap<>();
  private final Map<String, String> cancelledGroups = new ConcurrentHashMap<>();

  /** Held for reading by each save, so that stopping can wait for their clean-up. */
  private final ReadWriteLock saves = new ReentrantReadWriteLock();

  Submitter(
      Planner planner,
      SchedulerLoop loop,
      Accumulators accumulators,
      CodecProvider codecs,
      ClassLoader loader,
      EventBus events) {
    this.planner = planner;
    this.loop = loop;
    this.accumulators = accumulators;
    this.codecs = codecs;
    this.loader = loader;
    this.events = events;
  }

  /** Results are kept until the end, and can be redone, if there is no handler. */
  Job collect(JobRequest request, @Nullable ResultHandler handler) {
    int count = request.dataset().partitions();
    List<Integer> partitions = List.copyOf(request.partitions());
    for (int partition : partitions) {
      if (partition < 0 || partition >= count) {
        throw new IllegalArgumentException(
            "There is no partition %d: %s has %d.".formatted(partition, request.dataset(), count));
      }
    }
    Job earlier = request.earlier();
    return submit(
        request.dataset(),
        partitions,
        new Terminal.Collect(UserCode.of(request.function())),
        request.origin(),
        handler == null,
        earlier == null ? JobSpec.NO_BASIS : earlier.basis(),
        handler);
  }

  void save(Dataset dataset, Sink sink, Origin origin) throws IOException {
    // A missing input is found before the destination is touched.
    List<Integer> partitions = JobRequest.all(dataset);
    saves.readLock().lock();
    try {
      sink.open();
      write(dataset, partitions, sink, origin);
    } finally {
      saves.readLock().unlock();
    }
  }

  private void write(Dataset dataset, List<Integer> partitions, Sink sink, Origin origin)
      throws IOException {
    Job job = null;
    try {
      Terminal terminal = new Terminal.Save(sink);
      job =
          submit(
              dataset, partitions, terminal, origin, sink.allowsRewrite(), JobSpec.NO_BASIS, null);
      List<String> receipts = new ArrayList<>();
      for (List<@Nullable Object> result : job.await()) {
        receipts.add((String) Objects.requireNonNull(result.get(0)));
      }
      job.awaitSettled(SETTLE_BEFORE_COMMIT_SECONDS);
      sink.commit(receipts);
    } catch (Throwable failure) {
      if (job != null) {
        job.awaitSettled(SETTLE_BEFORE_ABORT_SECONDS);
      }
      try {
        sink.abort();
      } catch (IOException | RuntimeException e) {
        failure.addSuppressed(e);
      }
      throw failure;
    }
  }

  /** Waits until the saves under way have committed or cleaned up. */
  void awaitSaves() {
    Waits.patiently(
        SAVES_AT_STOP_SECONDS,
        nanos -> {
          if (saves.writeLock().tryLock(nanos, TimeUnit.NANOSECONDS)) {
            saves.writeLock().unlock();
          }
        });
  }

  void cancel(int id, String reason) {
    loop.post(new Signal.JobsCancelled(job -> job.id() == id, reason));
  }

  void cancelGroup(String group, boolean futureJobsToo, String reason) {
    if (futureJobsToo) {
      cancelledGroups.put(group, reason);
    }
    loop.post(
        new Signal.JobsCancelled(
            job -> group.equals(job.properties().get(JobProperties.GROUP)), reason));
  }

  /** What broke the scheduler, which then cannot be left to end the jobs. */
  @Nullable Throwable fault() {
    return loop.fault();
  }

  void finished(int id, boolean succeeded) {
    events.jobReturning();
    JobSpec job = open.remove(id);
    if (job != null && !succeeded) {
      planner.failed(job.graph());
    }
  }

  @Nullable Throwable mergeAccumulators(int job) {
    return accumulators.merge(job);
  }

  CodecProvider codecs() {
    return codecs;
  }

  ClassLoader loader() {
    return loader;
  }

  private Job submit(
      Dataset dataset,
      List<Integer> partitions,
      Terminal terminal,
      Origin origin,
      boolean redoable,
      long basis,
      @Nullable ResultHandler handler) {
    StageGraph graph;
    try {
      graph = planner.plan(dataset, terminal, origin.site(), partitions.size());
    } catch (IOException | UnsupportedOperationException e) {
      throw Failures.notSerializable(e);
    }
    int id = nextJob.getAndIncrement();
    JobInbox inbox = new JobInbox(handler != null);
    JobSpec job = new JobSpec(id, graph, partitions, origin.properties(), redoable, basis, inbox);
    open.put(id, job);
    JobSpec.Failure refusal = refusal(job);
    if (refusal == null) {
      loop.post(new Signal.JobSubmitted(job));
      // Its group may have been cancelled since the look above.
      refusal = refusal(job);
      if (refusal != null) {
        cancel(id, "with its group");
      }
    }
    if (refusal != null) {
      inbox.ended(refusal, 0);
      inbox.settled();
    }
    return new Job(id, partitions.size(), handler, inbox, this);
  }

  private JobSpec.@Nullable Failure refusal(JobSpec job) {
    String group = job.properties().get(JobProperties.GROUP);
    String reason = group == null ? null : cancelledGroups.get(group);
    return reason == null
        ? null
        : new JobSpec.Failure(true, "Job " + job.id() + " cancelled " + reason, null);
  }
}
