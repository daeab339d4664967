package bulti.operators;

import bulti.core.function.Unary;
import bulti.core.plan.Operator;
import bulti.core.plan.PlanNode;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** Takes pairs apart, and makes them. */
public final class Pairs {
  private Pairs() {}

  public static PlanNode keys(ApiCall call, PlanNode pairs) {
    return call.perRecord(pairs, Operator.Step.MAP, Key.FUNCTION);
  }

  public static PlanNode values(ApiCall call, PlanNode pairs) {
    return call.perRecord(pairs, Operator.Step.MAP, Value.FUNCTION);
  }

  /** Each record as the key of a pair whose value is the number one. */
  static PlanNode asKeys(ApiCall call, PlanNode records) {
    return call.perRecord(records, Operator.Step.MAP, AsKey.FUNCTION);
  }

  /** The same keys, each with the number one. */
  static PlanNode withoutValues(ApiCall call, PlanNode pairs) {
    return call.perRecord(pairs, Operator.Step.MAP_VALUES, One.FUNCTION);
  }

  static @Nullable Object key(@Nullable Object pair) {
    return of(pair)._1();
  }

  static @Nullable Object value(@Nullable Object pair) {
    return of(pair)._2();
  }

  private static Tuple2<?, ?> of(@Nullable Object pair) {
    return (Tuple2<?, ?>) Objects.requireNonNull(pair, "An RDD of pairs holds a null element.");
  }

  private enum Key implements Unary<Object, @Nullable Object> {
    FUNCTION;

    @Override
    @SuppressWarnings("NullAway") // The checker does not follow the nullness of type arguments.
    public @Nullable Object call(Object pair) {
      return key(pair);
    }
  }

  enum Value implements Unary<Object, @Nullable Object> {
    FUNCTION;

    @Override
    @SuppressWarnings("NullAway") // The checker does not follow the nullness of type arguments.
    public @Nullable Object call(Object pair) {
      return value(pair);
    }
  }

  private enum AsKey implements Unary<@Nullable Object, Object> {
    FUNCTION;

    @Override
    public Object call(@Nullable Object record) {
      return new Tuple2<>(record, 1L);
    }
  }

  enum One implements Unary<@Nullable Object, Object> {
    FUNCTION;

    @Override
    public Object call(@Nullable Object value) {
      return 1L;
    }
  }
}
