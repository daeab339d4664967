package bulti.api;

import bulti.operators.ApiCall;
import bulti.operators.AsyncAction;
import java.util.function.Function;
import org.apache.spark.api.java.JavaFutureAction;
import org.jspecify.annotations.Nullable;

/** An asynchronous action. */
public final class BackgroundAction<T extends @Nullable Object> extends AsyncAction<T>
    implements JavaFutureAction<T> {
  public BackgroundAction(ApiCall call, Function<ApiCall, T> action) {
    start(call, action);
  }
}
