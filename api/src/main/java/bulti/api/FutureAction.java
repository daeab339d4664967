package bulti.api;

import bulti.driver.operator.Background;
import bulti.driver.operator.Call;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import org.apache.spark.api.java.JavaFutureAction;
import org.jspecify.annotations.Nullable;

/** An asynchronous action. */
public final class FutureAction<T extends @Nullable Object> implements JavaFutureAction<T> {
  private final Background<T> running;

  public FutureAction(Call call, Function<Call, T> action) {
    running = Background.start(call, action);
  }

  @Override
  public List<Integer> jobIds() {
    return running.jobIds();
  }

  @Override
  public boolean cancel(boolean interrupt) {
    return running.cancel(interrupt);
  }

  @Override
  public boolean isCancelled() {
    return running.isCancelled();
  }

  @Override
  public boolean isDone() {
    return running.isDone();
  }

  @Override
  public T get() throws InterruptedException, ExecutionException {
    return running.get();
  }

  @Override
  public T get(long timeout, TimeUnit unit)
      throws InterruptedException, ExecutionException, TimeoutException {
    return running.get(timeout, unit);
  }
}
