package bulti.driver;

import bulti.core.bytes.CodecProvider;
import bulti.core.jvm.Threads;
import bulti.core.plan.PlanNode;
import bulti.core.plan.Sink;
import bulti.core.plan.Terminal;
import bulti.core.plan.UserCode;
import bulti.driver.scheduler.JobSpec;
import bulti.driver.scheduler.Signal;
import bulti.driver.stage.Planner;
import bulti.driver.stage.StageGraph;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Plans jobs on the threads that ask for them, and hands them to the scheduler. */
final class JobSubmitter {
  /** A straggler that lost to its copy must not hold up the commit for long. */
  private static final long SETTLE_BEFORE_COMMIT_SECONDS = 2;

  private static final long SETTLE_BEFORE_ABORT_SECONDS = 10;
  private static final long SAVES_AT_STOP_SECONDS = 30;

  /** How much of one job's results may wait in memory for their turn to merge. */
  private static final long WAITING_BYTES = Runtime.getRuntime().maxMemory() / 8;

  private final Planner planner;
  private final SchedulerLoop loop;
  private final JobCancellation cancellation;
  private final Accumulators accumulators;
  private final CodecProvider codecs;
  private final ClassLoader loader;
  private final EventBus events;
  private final AtomicInteger nextJob = new AtomicInteger();
  private final Map<Integer, JobSpec> open = new ConcurrentHashMap<>();

  /** The saves under way, so that stopping can wait for their clean-up. */
  private final Map<Thread, CompletableFuture<Boolean>> saves = new ConcurrentHashMap<>();

  JobSubmitter(
      Planner planner,
      SchedulerLoop loop,
      JobCancellation cancellation,
      Accumulators accumulators,
      CodecProvider codecs,
      ClassLoader loader,
      EventBus events) {
    this.planner = planner;
    this.loop = loop;
    this.cancellation = cancellation;
    this.accumulators = accumulators;
    this.codecs = codecs;
    this.loader = loader;
    this.events = events;
  }

  /**
   * Results are kept until the end, and can be redone, if there is no handler. With a {@code
   * scratch} for those that must wait, the handler gets the results in order.
   */
  Job collect(
      JobRequest request, @Nullable ResultHandler handler, @Nullable Supplier<Path> scratch) {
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
        handler == null || scratch != null,
        earlier == null ? JobSpec.NO_BASIS : earlier.basis(),
        handler,
        scratch);
  }

  void save(PlanNode dataset, Sink sink, JobOrigin origin) throws IOException {
    // A missing input is found before the destination is touched.
    List<Integer> partitions = JobRequest.all(dataset);
    CompletableFuture<Boolean> ended = new CompletableFuture<>();
    saves.put(Thread.currentThread(), ended);
    try {
      sink.open();
      write(dataset, partitions, sink, origin);
    } finally {
      saves.remove(Thread.currentThread());
      ended.complete(true);
    }
  }

  private void write(PlanNode dataset, List<Integer> partitions, Sink sink, JobOrigin origin)
      throws IOException {
    Job job = null;
    try {
      Terminal terminal = new Terminal.Save(sink);
      job =
          submit(
              dataset,
              partitions,
              terminal,
              origin,
              sink.allowsRewrite(),
              JobSpec.NO_BASIS,
              null,
              null);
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
    Threads.awaitUninterruptibly(
        CompletableFuture.allOf(saves.values().toArray(new CompletableFuture<?>[0])),
        SAVES_AT_STOP_SECONDS);
  }

  void cancel(int id, String reason) {
    cancellation.cancelJob(id, reason);
  }

  /** What broke the scheduler, which then cannot be left to end the jobs. */
  @Nullable Throwable fault() {
    return loop.fault();
  }

  void finished(int id, boolean succeeded) {
    events.jobReturning();
    accumulators.jobEnded();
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
      PlanNode dataset,
      List<Integer> partitions,
      Terminal terminal,
      JobOrigin origin,
      boolean redoable,
      long basis,
      @Nullable ResultHandler handler,
      @Nullable Supplier<Path> scratch) {
    StageGraph graph;
    try {
      graph = planner.plan(dataset, terminal, origin.site(), partitions.size());
    } catch (IOException | UnsupportedOperationException e) {
      throw Failures.notSerializable(e);
    }
    int id = nextJob.getAndIncrement();
    JobInbox inbox = new JobInbox(handler != null && scratch == null);
    JobSpec job =
        new JobSpec(
            id,
            graph,
            partitions,
            events.withRequests(origin.properties()),
            origin.action(),
            redoable,
            basis,
            inbox);
    open.put(id, job);
    JobSpec.Failure refusal = cancellation.refusal(job);
    if (refusal == null) {
      loop.post(new Signal.JobSubmitted(job));
      // Its group may have been cancelled since the look above.
      refusal = cancellation.refusal(job);
      if (refusal != null) {
        cancel(id, "with its group");
      }
    }
    if (refusal != null) {
      inbox.ended(refusal, 0);
      inbox.settled();
    }
    OrderedResults ordered =
        scratch == null
            ? null
            : new OrderedResults(WAITING_BYTES, !graph.shuffles().isEmpty(), scratch);
    return new Job(id, partitions.size(), handler, ordered, inbox, this);
  }
}
