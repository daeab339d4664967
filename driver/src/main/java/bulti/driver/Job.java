package bulti.driver;

import bulti.core.bytes.ByteInput;
import bulti.core.codec.Codec;
import bulti.core.function.Rethrow;
import bulti.core.settings.CoreSettings;
import bulti.driver.scheduler.JobSpec;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** A submitted job. Call {@link #await} or {@link #future}, once. */
public final class Job {
  private final int id;
  private final int size;
  private final @Nullable ResultHandler handler;
  private final JobInbox inbox;
  private final Submitter submitter;

  Job(int id, int size, @Nullable ResultHandler handler, JobInbox inbox, Submitter submitter) {
    this.id = id;
    this.size = size;
    this.handler = handler;
    this.inbox = inbox;
    this.submitter = submitter;
  }

  public int id() {
    return id;
  }

  /**
   * Waits for the end, decoding results on this thread. An interrupt cancels the job and passes
   * through as an undeclared {@link InterruptedException}.
   *
   * @return each partition's records in the order of the request; nothing if they were streamed
   * @throws JobFailedException if it failed or was cancelled
   */
  public List<List<@Nullable Object>> await() {
    boolean succeeded = false;
    try {
      List<List<@Nullable Object>> results = receive();
      succeeded = true;
      return results;
    } catch (InterruptedException e) {
      cancel("because the thread that waited for it was interrupted");
      throw Rethrow.unchecked(e);
    } catch (OutOfMemoryError e) {
      cancel("because the driver ran out of memory");
      throw Failures.onDriver(
          "ran out of memory while it took the results. Save the data instead of collecting it, or raise "
              + CoreSettings.DRIVER_MEMORY.key(),
          e);
    } catch (JobFailedException | Error e) {
      cancel("because the driver failed to take its results");
      throw e;
    } finally {
      submitter.finished(id, succeeded);
    }
  }

  /** Runs {@link #await} on a thread of the engine's. */
  public CompletableFuture<List<List<@Nullable Object>>> future() {
    CompletableFuture<List<List<@Nullable Object>>> future = new CompletableFuture<>();
    Runnable waiting =
        () -> {
          try {
            future.complete(await());
          } catch (Throwable e) {
            future.completeExceptionally(e);
          }
        };
    Chores.daemon(waiting, "bulti-job-" + id).start();
    return future;
  }

  /** The job fails with "Job N cancelled " and the reason. */
  public void cancel(String reason) {
    submitter.cancel(id, reason);
  }

  /** What a job whose results must fit with this one's is given. */
  long basis() {
    JobInbox.Ending ending = inbox.ending();
    if (ending == null) {
      throw new IllegalStateException("Job " + id + " has not ended yet.");
    }
    return ending.basis();
  }

  /** Gives killed attempts some time to end. */
  void awaitSettled(long seconds) {
    inbox.awaitSettled(seconds);
  }

  private List<List<@Nullable Object>> receive() throws InterruptedException {
    List<List<@Nullable Object>> kept =
        new ArrayList<>(Collections.nCopies(handler == null ? size : 0, List.of()));
    Codec codec = submitter.codecs().newCodec();
    while (true) {
      JobInbox.Ending ending = inbox.ending();
      JobSpec.Failure failure = ending == null ? null : ending.failure();
      if (failure == null || handler != null) {
        for (JobInbox.Result result = inbox.poll(); result != null; result = inbox.poll()) {
          take(result, codec, kept);
        }
      }
      Throwable unmerged = submitter.mergeAccumulators(id);
      if (failure != null) {
        throw Failures.of(failure, submitter.loader());
      } else if (unmerged != null) {
        throw Failures.onDriver("could not merge an accumulator", unmerged);
      } else if (ending != null) {
        return kept;
      }
      Throwable fault = submitter.fault();
      if (fault != null) {
        throw Failures.onDriver("can schedule no more tasks", fault);
      }
      inbox.pause();
    }
  }

  private void take(JobInbox.Result result, Codec codec, List<List<@Nullable Object>> kept) {
    try {
      List<@Nullable Object> records = new ArrayList<>();
      for (byte[] chunk : result.chunks()) {
        ByteInput in = new ByteInput(chunk);
        while (in.remaining() > 0) {
          records.add(codec.read(in));
        }
      }
      if (handler == null) {
        kept.set(result.index(), records);
      } else {
        handler.accept(result.index(), records);
      }
    } catch (Exception e) {
      throw Failures.onDriver("could not take the result of task " + result.index(), e);
    }
  }
}
