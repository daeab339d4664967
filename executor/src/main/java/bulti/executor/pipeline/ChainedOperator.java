package bulti.executor.pipeline;

import bulti.core.function.Unary;
import bulti.core.plan.Operator;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One operator of a chain that records are pushed through. Every link checks for cancellation. */
abstract class ChainedOperator implements Consumer<@Nullable Object> {
  /** A link of the same class as this one. */
  abstract ChainedOperator copy(
      Operator.Step step,
      Unary<@Nullable Object, ?> function,
      Consumer<? super @Nullable Object> next,
      Cancellation cancellation);
}
