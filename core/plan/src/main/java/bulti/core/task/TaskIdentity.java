package bulti.core.task;

import java.util.Map;

/** Which attempt at which partition of a stage a task is. */
public interface TaskIdentity {
  /** Unique in the application. */
  long id();

  int stage();

  int stageAttempt();

  int partition();

  /** Counts this partition's attempts in this stage, from 0. */
  int attempt();

  /** The local properties of the thread that submitted the job. */
  Map<String, String> properties();
}
