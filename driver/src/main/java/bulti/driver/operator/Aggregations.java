package bulti.driver.operator;

import bulti.core.function.Binary;
import bulti.core.function.Unary;
import bulti.core.plan.Arrangement;
import bulti.core.plan.Dataset;
import bulti.core.plan.Partitioning;
import org.jspecify.annotations.Nullable;

/** Brings each key's values together. */
public final class Aggregations {
  private Aggregations() {}

  public static Dataset group(Call call, Dataset pairs, Partitioning partitioning) {
    return call.byKey(pairs, partitioning, new Arrangement.Grouped());
  }

  public static Dataset reduce(
      Call call, Dataset pairs, Partitioning partitioning, Binary<?, ?, ?> function) {
    call.checked(function);
    return call.byKey(
        pairs, partitioning, new Arrangement.Combined(null, function, function, true));
  }

  public static Dataset combine(
      Call call, Dataset pairs, Partitioning partitioning, Arrangement.Combined functions) {
    return call.byKey(pairs, partitioning, call.checked(functions));
  }

  /** Each key starts from its own copy of {@code zero}. */
  public static Dataset aggregate(
      Call call,
      Dataset pairs,
      Partitioning partitioning,
      @Nullable Object zero,
      Binary<?, ?, ?> add,
      Binary<?, ?, ?> merge) {
    FromZero create = new FromZero(Shipped.of(call, zero), add);
    return combine(call, pairs, partitioning, new Arrangement.Combined(create, add, merge, true));
  }

  /** Adds up values that are {@link Long}s. */
  static Dataset sum(Call call, Dataset pairs, Partitioning partitioning) {
    Arrangement sums = new Arrangement.Combined(null, Sum.FUNCTION, Sum.FUNCTION, true);
    return call.byKey(pairs, partitioning, sums);
  }

  enum Sum implements Binary<Long, Long, Long> {
    FUNCTION;

    @Override
    public Long call(Long first, Long second) {
      return first + second;
    }
  }

  private static final class FromZero implements Unary<@Nullable Object, @Nullable Object> {
    private static final long serialVersionUID = 1;

    private final Shipped zero;
    private final Binary<?, ?, ?> add;

    FromZero(Shipped zero, Binary<?, ?, ?> add) {
      this.zero = zero;
      this.add = add;
    }

    @Override
    @SuppressWarnings("NullAway") // The checker does not follow the nullness of type arguments.
    public @Nullable Object call(@Nullable Object value) {
      return Functions.call(add, zero.copy(), value);
    }
  }
}
