package bulti.executor.pipeline;

import bulti.core.task.TaskScope;
import java.util.Iterator;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Measures the time that a task spends making one dataset's records, apart from what it then does
 * with them. The task only flips a flag, at which a timer's thread looks now and then.
 */
final class RepeatMeter implements Iterator<@Nullable Object> {
  /** The meter keeps the steps on its two sides from being inlined, so few tasks have one. */
  private static final int ONE_TASK_IN = 8;

  private static final Executor LATER =
      CompletableFuture.delayedExecutor(10, TimeUnit.MILLISECONDS, Runnable::run);

  private final AtomicBoolean making = new AtomicBoolean(true);
  private final AtomicLong nanos = new AtomicLong();
  private final Iterator<@Nullable Object> records;
  private long lastLook = System.nanoTime();
  private volatile boolean ended;

  RepeatMeter(int dataset, TaskScope task, Supplier<Iterator<@Nullable Object>> opening) {
    task.onCompletion(
        () -> {
          ended = true;
          task.metrics().repeatedDataset = dataset;
          task.metrics().repeatedNanos += Math.max(1, nanos.get());
        });
    LATER.execute(this::look);
    records = opening.get();
    making.setOpaque(false);
  }

  static boolean measures(int partition) {
    return partition % ONE_TASK_IN == 0;
  }

  private void look() {
    long now = System.nanoTime();
    if (making.getOpaque()) {
      nanos.addAndGet(now - lastLook);
    }
    lastLook = now;
    if (!ended) {
      LATER.execute(this::look);
    }
  }

  @Override
  public boolean hasNext() {
    making.setOpaque(true);
    boolean more = records.hasNext();
    making.setOpaque(false);
    return more;
  }

  @Override
  public @Nullable Object next() {
    making.setOpaque(true);
    Object record = records.next();
    making.setOpaque(false);
    return record;
  }

  @Override
  public void forEachRemaining(Consumer<? super @Nullable Object> action) {
    making.setOpaque(true);
    records.forEachRemaining(
        record -> {
          making.setOpaque(false);
          action.accept(record);
          making.setOpaque(true);
        });
    making.setOpaque(false);
  }
}
