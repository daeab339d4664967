package bulti.api;

import bulti.operators.Approximation;
import bulti.operators.Estimate;
import bulti.operators.KeyMap;
import java.util.Map;
import java.util.function.Function;
import org.apache.spark.partial.BoundedDouble;
import org.apache.spark.partial.PartialResult;
import org.jspecify.annotations.Nullable;

/** Gives the engine's results the types that the API promises. */
public final class ApiResults {
  private ApiResults() {}

  /** The engine sees records as objects; the RDD that asked knows their type. */
  @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals", "NullAway"})
  public static <T extends @Nullable Object> T typed(@Nullable Object result) {
    return (T) result;
  }

  public static PartialResult<BoundedDouble> bounded(Approximation<Estimate> answer) {
    return partial(answer, ApiResults::bounds);
  }

  public static <K extends @Nullable Object> PartialResult<Map<K, BoundedDouble>> boundedByKey(
      Approximation<Map<@Nullable Object, Estimate>> answer) {
    return partial(
        answer,
        estimates -> {
          Map<K, BoundedDouble> bounded = new KeyMap<>();
          estimates.forEach((key, estimate) -> bounded.put(typed(key), bounds(estimate)));
          return bounded;
        });
  }

  private static <T, R> PartialResult<R> partial(Approximation<T> answer, Function<T, R> convert) {
    return new PartialResult<>(
        convert.apply(answer.initial()), answer.complete(), answer.outcome().thenApply(convert));
  }

  private static BoundedDouble bounds(Estimate estimate) {
    return new BoundedDouble(
        estimate.value(), estimate.confidence(), estimate.low(), estimate.high());
  }
}
