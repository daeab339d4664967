package bulti.io;

import bulti.core.bytes.CodecProvider;
import bulti.core.function.Rethrow;
import bulti.core.settings.Settings;
import bulti.core.task.AccumulatorUpdate;
import bulti.core.task.CommitDeniedException;
import bulti.core.task.ExecutorScope;
import bulti.core.task.TaskIdentity;
import bulti.core.task.TaskMetrics;
import bulti.core.task.TaskScope;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;

/** One attempt at a partition, outside any engine. */
public final class Attempt implements TaskScope, ExecutorScope, AutoCloseable {
  private static final AtomicLong IDS = new AtomicLong();

  private final Settings settings;
  private final TaskIdentity spec;
  private final TaskMetrics metrics = new TaskMetrics();
  private final Deque<AutoCloseable> cleanups = new ArrayDeque<>();
  private int partitions = 1;
  private boolean cancelled;
  private boolean mayCommit = true;

  public Attempt(Settings settings, int partition) {
    this.settings = settings;
    this.spec = new Identity(IDS.incrementAndGet(), 0, 0, partition, 0, Map.of());
  }

  Attempt among(int count) {
    partitions = count;
    return this;
  }

  void cancel() {
    cancelled = true;
  }

  Attempt withoutCommitRight() {
    mayCommit = false;
    return this;
  }

  @Override
  public TaskIdentity identity() {
    return spec;
  }

  @Override
  public int partitions() {
    return partitions;
  }

  @Override
  public ExecutorScope executor() {
    return this;
  }

  @Override
  public TaskMetrics metrics() {
    return metrics;
  }

  @Override
  public Iterator<Object> sortedByKey(Iterator<Object> pairs) {
    throw new UnsupportedOperationException();
  }

  @Override
  public boolean isCancelled() {
    return cancelled;
  }

  @Override
  public boolean isCompleted() {
    return false;
  }

  @Override
  public boolean isFailed() {
    return false;
  }

  @Override
  public void onCompletion(AutoCloseable cleanup) {
    cleanups.push(cleanup);
  }

  @Override
  public void onFailure(Consumer<Throwable> listener) {
    throw new UnsupportedOperationException();
  }

  @Override
  public void track(AccumulatorUpdate update) {
    throw new UnsupportedOperationException();
  }

  @Override
  public Settings settings() {
    return settings;
  }

  @Override
  public ClassLoader loader() {
    return Attempt.class.getClassLoader();
  }

  @Override
  public CodecProvider codecs() {
    throw new UnsupportedOperationException();
  }

  @Override
  public Object broadcast(long id) {
    throw new UnsupportedOperationException();
  }

  @Override
  public Path filesFolder() {
    throw new UnsupportedOperationException();
  }

  @Override
  public void requireCommitRight() {
    if (!mayCommit) {
      throw new CommitDeniedException();
    }
  }

  @Override
  public void close() {
    try {
      while (!cleanups.isEmpty()) {
        cleanups.pop().close();
      }
    } catch (Exception e) {
      throw Rethrow.unchecked(e);
    }
  }

  private record Identity(
      long id,
      int stage,
      int stageAttempt,
      int partition,
      int attempt,
      Map<String, String> properties)
      implements TaskIdentity {}
}
