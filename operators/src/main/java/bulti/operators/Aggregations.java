package bulti.operators;

import bulti.core.function.Binary;
import bulti.core.function.FunctionWrapper;
import bulti.core.function.Unary;
import bulti.core.plan.Arrangement;
import bulti.core.plan.Partitioning;
import bulti.core.plan.PlanNode;
import org.jspecify.annotations.Nullable;

/** Brings each key's values together. */
public final class Aggregations {
  private Aggregations() {}

  public static PlanNode group(ApiCall call, PlanNode pairs, Partitioning partitioning) {
    return call.byKey(pairs, partitioning, new Arrangement.Grouped());
  }

  public static PlanNode reduce(
      ApiCall call, PlanNode pairs, Partitioning partitioning, Binary<?, ?, ?> function) {
    call.checked(function);
    return call.byKey(
        pairs, partitioning, new Arrangement.Combined(null, function, function, true));
  }

  public static PlanNode combine(
      ApiCall call, PlanNode pairs, Partitioning partitioning, Arrangement.Combined functions) {
    return call.byKey(pairs, partitioning, call.checked(functions));
  }

  /** Each key starts from its own copy of {@code zero}. */
  public static PlanNode aggregate(
      ApiCall call,
      PlanNode pairs,
      Partitioning partitioning,
      @Nullable Object zero,
      Binary<?, ?, ?> add,
      Binary<?, ?, ?> merge) {
    FromZero create = new FromZero(ShippedValue.of(call, zero), add);
    return combine(call, pairs, partitioning, new Arrangement.Combined(create, add, merge, true));
  }

  /** Adds up values that are {@link Long}s. */
  static PlanNode sum(ApiCall call, PlanNode pairs, Partitioning partitioning) {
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

  private static final class FromZero
      implements Unary<@Nullable Object, @Nullable Object>, FunctionWrapper {
    private static final long serialVersionUID = 1;

    private final ShippedValue zero;
    private final Binary<?, ?, ?> add;

    FromZero(ShippedValue zero, Binary<?, ?, ?> add) {
      this.zero = zero;
      this.add = add;
    }

    @Override
    public Object wrapped() {
      return add;
    }

    @Override
    @SuppressWarnings("NullAway") // The checker does not follow the nullness of type arguments.
    public @Nullable Object call(@Nullable Object value) {
      return Functions.call(add, zero.copy(), value);
    }
  }
}
