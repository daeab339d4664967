package bulti.driver.scheduler;

import bulti.core.message.RemoteFailure;
import bulti.driver.event.UserFrames;
import bulti.driver.stage.StageGraph;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A job as the scheduler gets it.
 *
 * @param redoable whether a partition's later result may take the place of an earlier one
 * @param basis what an earlier job's {@link Observer#ended} was told, if the caller holds results
 *     that this job's must fit with; otherwise {@link #NO_BASIS}
 */
public record JobSpec(
    int id,
    StageGraph graph,
    List<Integer> partitions,
    Map<String, String> properties,
    ActionScope action,
    boolean redoable,
    long basis,
    Observer observer) {
  public static final long NO_BASIS = -1;

  /** Hears how the job goes. The scheduler calls it, so it must not block. */
  public interface Observer {
    /** The result for the partition at this index of the request. */
    void result(int index, List<byte[]> chunks);

    /**
     * The job is over.
     *
     * @param failure null if it succeeded
     * @param basis names the state of the shuffles that its results came from
     */
    void ended(@Nullable Failure failure, long basis);

    /** The job is over, and no attempt of its result stage is still running. */
    void settled();
  }

  /**
   * Why a job gave no result.
   *
   * @param exception what the task that failed it threw
   */
  public record Failure(boolean cancelled, String message, @Nullable RemoteFailure exception) {
    static Failure aborted(String why, @Nullable RemoteFailure exception) {
      return new Failure(false, "Job aborted due to stage failure: " + why, exception);
    }

    @Override
    public String toString() {
      return exception == null
          ? message
          : UserFrames.below(exception.explanation(), exception) + "\n" + message;
    }
  }
}
