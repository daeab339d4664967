package bulti.driver.scheduler;

import bulti.core.message.RemoteFailure;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The attempts at one partition of a stage. */
final class Task {
  final int index;

  /** The running attempts whose success would count. */
  final List<TaskAttempt> live = new ArrayList<>(1);

  final List<ExecutorState> failedOn = new ArrayList<>();

  /** What the first of the failed attempts threw. */
  @Nullable RemoteFailure firstFailure;

  /** The attempt that was given the right to commit, until it ends. */
  @Nullable TaskAttempt committer;

  int attempts;

  /** Endings that were nobody's fault and told the scheduler nothing new. */
  int setbacks;

  /** Whether a speculative copy has been asked for since the latest ordinary attempt began. */
  boolean speculated;

  Task(int index) {
    this.index = index;
  }
}
