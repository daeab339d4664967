package bulti.submit.yarn;

/** Hears how a cluster-mode application fares. */
public interface ApplicationObserver {
  ApplicationObserver NONE = new ApplicationObserver() {};

  /** YARN has taken the application. Running {@code stop}, on any thread, kills it. */
  default void submitted(String id, Runnable stop) {}

  default void stateChanged(State state) {}

  /** Named as the states of Spark's launcher are. */
  enum State {
    SUBMITTED,
    RUNNING,
    FINISHED,
    FAILED,
    KILLED
  }
}
