package bulti.operators;

import bulti.core.function.Rethrow;
import bulti.core.plan.PartitionFunction;
import bulti.core.plan.PlanNode;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The answer of an action that was given a time limit in milliseconds. Its job runs on after that.
 *
 * @param initial what the partitions that finished in time suggest
 * @param complete whether all of them did
 */
public record Approximation<T>(T initial, boolean complete, CompletableFuture<T> outcome) {
  public static Approximation<Estimate> count(
      ApiCall call, PlanNode dataset, long limit, double confidence) {
    Moments counts = new Moments();
    long[] seen = {0};
    Consumer<@Nullable Object> merge =
        count -> {
          long records = (Long) Objects.requireNonNull(count);
          seen[0] += records;
          counts.add((double) records);
        };
    return new Run(call, dataset, limit, confidence)
        .estimate(
            Counts.FUNCTION,
            merge,
            progress -> Estimate.count(seen[0], counts.sampleVariance(), progress, confidence));
  }

  public static Approximation<Map<@Nullable Object, Estimate>> countByValue(
      ApiCall call, PlanNode dataset, long limit, double confidence) {
    KeyMap<@Nullable Object, @Nullable Object> counts = new KeyMap<>();
    return new Run(call, Pairs.asKeys(call, dataset), limit, confidence)
        .estimate(
            KeyActions.reducing(Aggregations.Sum.FUNCTION),
            pair -> KeyActions.merge(counts, pair, Aggregations.Sum.FUNCTION, null),
            progress -> {
              Map<@Nullable Object, Estimate> estimates = new KeyMap<>();
              counts.forEach(
                  (value, seen) ->
                      estimates.put(
                          value, Estimate.count((Long) seen, Double.NaN, progress, confidence)));
              return estimates;
            });
  }

  public static Approximation<Estimate> mean(
      ApiCall call, PlanNode numbers, long limit, double confidence) {
    Moments seen = new Moments();
    return new Run(call, numbers, limit, confidence)
        .estimate(
            Moments.OfPartition.FUNCTION,
            partial -> seen.add((Moments) Objects.requireNonNull(partial)),
            progress -> Estimate.mean(seen, progress, confidence));
  }

  public static Approximation<Estimate> sum(
      ApiCall call, PlanNode numbers, long limit, double confidence) {
    Moments seen = new Moments();
    Moments sums = new Moments();
    Consumer<@Nullable Object> merge =
        record -> {
          Moments partial = (Moments) Objects.requireNonNull(record);
          seen.add(partial);
          sums.add(partial.mean() * (double) partial.count());
        };
    return new Run(call, numbers, limit, confidence)
        .estimate(
            Moments.OfPartition.FUNCTION,
            merge,
            progress -> Estimate.sum(seen, sums, progress, confidence));
  }

  /** One job, whose results are merged on its own thread and read on the caller's. */
  private static final class Run {
    private final ApiCall call;
    private final PlanNode dataset;
    private final long limit;
    private int done;

    Run(ApiCall call, PlanNode dataset, long limit, double confidence) {
      Arguments.require(
          confidence >= 0 && confidence <= 1, "The confidence must be between 0 and 1", confidence);
      this.call = call;
      this.dataset = dataset;
      this.limit = limit;
    }

    <T> Approximation<T> estimate(
        PartitionFunction function,
        Consumer<@Nullable Object> merge,
        Function<Estimate.Progress, T> estimator) {
      AsyncAction<T> job = new AsyncAction<>();
      job.start(
          call,
          running -> {
            running.stream(dataset, function, (index, records) -> add(records, merge));
            return now(estimator);
          });
      try {
        return new Approximation<>(job.get(limit, TimeUnit.MILLISECONDS), true, job.copy());
      } catch (TimeoutException e) {
        return new Approximation<>(now(estimator), false, job.copy());
      } catch (ExecutionException e) {
        throw Rethrow.unchecked(Objects.requireNonNullElse(e.getCause(), e));
      } catch (InterruptedException e) {
        job.cancel(true);
        throw Rethrow.unchecked(e);
      }
    }

    private synchronized void add(
        List<@Nullable Object> records, Consumer<@Nullable Object> merge) {
      records.forEach(merge);
      done++;
    }

    private synchronized <T> T now(Function<Estimate.Progress, T> estimator) {
      return estimator.apply(new Estimate.Progress(done, dataset.partitions()));
    }
  }
}
