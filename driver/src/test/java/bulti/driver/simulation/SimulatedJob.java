package bulti.driver.simulation;

import bulti.driver.scheduler.JobSpec;
import bulti.driver.stage.StageGraph;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** One job, and what the scheduler has said of it. */
final class SimulatedJob implements JobSpec.Observer {
  final int id;
  final List<Integer> partitions;
  final boolean redoable;
  final boolean commits;
  final SimulatedJob earlier;

  /** By index in the request, the task whose result was delivered last. */
  final Map<Integer, Long> results = new HashMap<>();

  StageGraph graph;
  JobSpec.Failure failure;
  long basis;
  boolean cancelled;
  boolean ended;
  boolean settled;
  Runnable onEnd = () -> {};

  private final Invariants invariants;

  SimulatedJob(
      int id,
      List<Integer> partitions,
      boolean redoable,
      boolean commits,
      SimulatedJob earlier,
      Invariants invariants) {
    this.id = id;
    this.partitions = partitions;
    this.redoable = redoable;
    this.commits = commits;
    this.earlier = earlier;
    this.invariants = invariants;
  }

  @Override
  public void result(int index, List<byte[]> chunks) {
    invariants.delivered(this, index);
    results.put(index, ByteBuffer.wrap(chunks.get(0)).getLong());
  }

  @Override
  public void ended(JobSpec.Failure why, long state) {
    failure = why;
    basis = state;
    invariants.ended(this);
    ended = true;
    onEnd.run();
  }

  @Override
  public void settled() {
    settled = true;
  }
}
