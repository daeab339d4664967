package bulti.submit.yarn;

import bulti.core.function.Rethrow;
import bulti.core.jvm.Threads;
import java.io.IOException;
import java.security.PrivilegedExceptionAction;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.yarn.exceptions.YarnException;

/** Work with the cluster that runs beside the caller, as the same Hadoop user. */
final class BackgroundWork<T> {
  static final Duration FOR_EVER = Duration.ofDays(365);

  private final FutureTask<T> task;

  private BackgroundWork(FutureTask<T> task) {
    this.task = task;
  }

  static <T> BackgroundWork<T> start(UserGroupInformation user, PrivilegedExceptionAction<T> work) {
    return start(
        () ->
            user.doAs(
                (PrivilegedExceptionAction<T>)
                    () -> {
                      try {
                        return work.run();
                      } catch (YarnException e) {
                        throw new SubmissionException(String.valueOf(e.getMessage()), e);
                      }
                    }));
  }

  static <T> BackgroundWork<T> start(Callable<T> work) {
    FutureTask<T> task = new FutureTask<>(work);
    Threads.startDaemon("bulti-yarn-client", task);
    return new BackgroundWork<>(task);
  }

  /** Gives the work this long to end, in whatever way. */
  void finishOrCancel(Duration patience) {
    try {
      await(patience, "The cluster");
    } catch (IOException | RuntimeException e) {
      task.cancel(true);
    }
  }

  T await() throws IOException {
    return await(FOR_EVER, "The cluster");
  }

  /**
   * Hadoop's clients try a silent server for a quarter of an hour, which no caller of this wants.
   */
  T await(Duration patience, String server) throws IOException {
    try {
      return task.get(patience.toMillis(), TimeUnit.MILLISECONDS);
    } catch (TimeoutException e) {
      task.cancel(true);
      throw new SubmissionException(
          server
              + " did not answer within "
              + patience.toSeconds()
              + " s. Check that it is running, and that HADOOP_CONF_DIR is this cluster's.",
          e);
    } catch (CancellationException e) {
      throw new SubmissionException("The submit was stopped.", e);
    } catch (InterruptedException e) {
      throw Threads.interrupted("Interrupted while waiting for the cluster.");
    } catch (ExecutionException e) {
      if (e.getCause() instanceof SubmissionException refusal) {
        throw refusal;
      }
      Throwable cause = Objects.requireNonNullElse(e.getCause(), e);
      if (cause instanceof IOException) {
        throw new SubmissionException(
            server
                + " cannot be used: "
                + String.valueOf(cause.getMessage()).lines().findFirst().orElse(""),
            cause);
      }
      throw Rethrow.unchecked(cause);
    }
  }
}
