package bulti.driver;

import bulti.core.function.Rethrow;
import bulti.core.plan.PlanNode;
import bulti.core.plan.Sink;
import bulti.driver.broadcast.BroadcastManager;
import java.io.IOException;
import java.util.function.BooleanSupplier;

/** Runs jobs, each after the checkpoints that its lineage asks for. */
public final class JobRunner {
  private final JobSubmitter submitter;
  private final CheckpointRegistry checkpoints;
  private final BroadcastManager broadcastManager;
  private final BooleanSupplier stopped;

  JobRunner(
      JobSubmitter submitter,
      CheckpointRegistry checkpoints,
      BroadcastManager broadcastManager,
      BooleanSupplier stopped) {
    this.submitter = submitter;
    this.checkpoints = checkpoints;
    this.broadcastManager = broadcastManager;
    this.stopped = stopped;
  }

  /** Submits a job whose results are kept until it ends, so that any of them can be redone. */
  public Job collect(JobRequest request) {
    prepare(request.dataset(), request.origin());
    return submitter.collect(request, null, null);
  }

  /** Submits a job whose results are handed over as they come, or whose tasks have side effects. */
  public Job stream(JobRequest request, ResultHandler handler) {
    prepare(request.dataset(), request.origin());
    return submitter.collect(request, handler, null);
  }

  /** Submits a job whose results are handed over in the order of the request, and then let go. */
  public Job merge(JobRequest request, ResultHandler handler) {
    prepare(request.dataset(), request.origin());
    return submitter.collect(request, handler, broadcastManager::scratchFile);
  }

  /** Opens the sink, writes every partition, and commits or aborts. */
  public void save(PlanNode dataset, Sink sink, JobOrigin origin) throws IOException {
    prepare(dataset, origin);
    submitter.save(dataset, sink, origin);
  }

  private void prepare(PlanNode dataset, JobOrigin origin) {
    if (stopped.getAsBoolean()) {
      throw new IllegalStateException("Cannot run a job on a stopped SparkContext.");
    }
    try {
      checkpoints.makeFor(dataset, origin);
    } catch (IOException e) {
      throw Rethrow.unchecked(e);
    }
  }
}
