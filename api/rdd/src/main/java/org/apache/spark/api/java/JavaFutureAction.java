package org.apache.spark.api.java;

import java.util.List;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/** An action that runs in the background. Cancelling it cancels its jobs. */
public interface JavaFutureAction<T extends @Nullable Object> extends Future<T> {
  /** The jobs that the action has started so far. */
  List<Integer> jobIds();
}
