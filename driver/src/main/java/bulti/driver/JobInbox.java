package bulti.driver;

import bulti.core.jvm.Threads;
import bulti.driver.scheduler.JobSpec;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** What the scheduler has said of one job, on its way to the thread that waits for the job. */
final class JobInbox implements JobSpec.Observer {
  /** Smaller results that are kept anyway are not worth waking a thread for. */
  private static final int WAKE_BYTES = 16 << 10;

  /** How often a waiting thread merges accumulators, so that their values grow as the job runs. */
  private static final long PATROL_NANOS = TimeUnit.MILLISECONDS.toNanos(100);

  private final boolean eager;
  private final Queue<Result> results = new ConcurrentLinkedQueue<>();
  private final CompletableFuture<Boolean> settled = new CompletableFuture<>();
  private final AtomicReference<@Nullable Ending> ending = new AtomicReference<>();
  private volatile @Nullable Thread waiter;

  record Result(int index, List<byte[]> chunks) {}

  record Ending(JobSpec.@Nullable Failure failure, long basis) {}

  /** An eager inbox wakes its thread for every result. */
  JobInbox(boolean eager) {
    this.eager = eager;
  }

  @Override
  public void result(int index, List<byte[]> chunks) {
    results.add(new Result(index, chunks));
    if (eager || chunks.size() > 1 || (chunks.size() == 1 && chunks.get(0).length > WAKE_BYTES)) {
      LockSupport.unpark(waiter);
    }
  }

  @Override
  public void ended(JobSpec.@Nullable Failure failure, long basis) {
    ending.compareAndSet(null, new Ending(failure, basis));
    LockSupport.unpark(waiter);
  }

  @Override
  public void settled() {
    settled.complete(true);
  }

  /** Null while the job runs. Every result has arrived before it does. */
  @Nullable Ending ending() {
    return ending.get();
  }

  @Nullable Result poll() {
    return results.poll();
  }

  /** Returns when there may be news. */
  void pause() throws InterruptedException {
    waiter = Thread.currentThread();
    if (ending.get() == null && results.isEmpty()) {
      LockSupport.parkNanos(this, PATROL_NANOS);
    }
    if (Thread.interrupted()) {
      throw new InterruptedException();
    }
  }

  void awaitSettled(long seconds) {
    Threads.awaitUninterruptibly(settled, seconds);
  }
}
