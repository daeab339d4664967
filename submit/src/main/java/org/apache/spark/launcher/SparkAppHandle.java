package org.apache.spark.launcher;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A launched application, seen from the program that launched it. */
public interface SparkAppHandle {
  /** Where an application stands. */
  enum State {
    /** It has not called back yet. */
    UNKNOWN(false),
    CONNECTED(false),
    /** YARN has it, and has not started it. */
    SUBMITTED(false),
    RUNNING(false),
    FINISHED(true),
    FAILED(true),
    KILLED(true),
    /** The submitter ended without an error and without saying how the application did. */
    LOST(true);

    private final boolean last;

    State(boolean last) {
      this.last = last;
    }

    public boolean isFinal() {
      return last;
    }
  }

  /** Hears of changes on the launcher's own threads, and so must return quickly. */
  interface Listener {
    void stateChanged(SparkAppHandle handle);

    void infoChanged(SparkAppHandle handle);
  }

  void addListener(Listener listener);

  State getState();

  /** Null until the application has an id. */
  @Nullable String getAppId();

  /** Asks the application to end, which on YARN kills it. */
  void stop();

  /** Ends the submitter by force. An application in cluster mode goes on. */
  void kill();

  /** Stops following the application, and leaves it running. */
  void disconnect();

  Optional<Throwable> getError();
}
