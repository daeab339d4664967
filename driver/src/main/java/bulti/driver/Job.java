package bulti.driver;

import bulti.core.bytes.ByteInput;
import bulti.core.bytes.Codec;
import bulti.core.function.Rethrow;
import bulti.core.settings.CoreSettings;
import bulti.driver.scheduler.JobSpec;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A submitted job. Call {@link #await} once. */
public final class Job {
  private final int id;
  private final int size;
  private final @Nullable ResultHandler handler;
  private final @Nullable OrderedResults ordered;
  private final JobInbox inbox;
  private final JobSubmitter submitter;

  Job(
      int id,
      int size,
      @Nullable ResultHandler handler,
      @Nullable OrderedResults ordered,
      JobInbox inbox,
      JobSubmitter submitter) {
    this.id = id;
    this.size = size;
    this.handler = handler;
    this.ordered = ordered;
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
    try (ordered) {
      List<List<@Nullable Object>> results = receive();
      succeeded = true;
      return results;
    } catch (InterruptedException e) {
      cancel("because the thread that waited for it was interrupted");
      throw Rethrow.unchecked(e);
    } catch (IOException | UncheckedIOException e) {
      cancel("because the driver failed to take its results");
      throw Failures.onDriver("could not keep results on its disk until their turn to merge", e);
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

  private List<List<@Nullable Object>> receive() throws InterruptedException, IOException {
    List<List<@Nullable Object>> kept =
        new ArrayList<>(Collections.nCopies(handler == null ? size : 0, List.of()));
    while (true) {
      JobInbox.Ending ending = inbox.ending();
      JobSpec.Failure failure = ending == null ? null : ending.failure();
      if (ordered != null) {
        if (failure == null) {
          merge(ordered, ending != null);
        }
      } else if (failure == null || handler != null) {
        for (JobInbox.Result result = inbox.poll(); result != null; result = inbox.poll()) {
          take(result, kept);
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

  /** Empties the inbox before each merge, so that results do not pile up behind a slow function. */
  private void merge(OrderedResults results, boolean ended) throws IOException {
    while (true) {
      for (JobInbox.Result result = inbox.poll(); result != null; result = inbox.poll()) {
        if (!results.add(result)) {
          throw Failures.alreadyMerged(result.index());
        }
      }
      JobInbox.Result next = results.poll(ended);
      if (next == null) {
        return;
      }
      take(next, List.of());
    }
  }

  private void take(JobInbox.Result result, List<List<@Nullable Object>> kept) {
    try {
      // One for each result, since it holds on to the objects that the records may share.
      Codec codec = submitter.codecs().newCodec();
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
