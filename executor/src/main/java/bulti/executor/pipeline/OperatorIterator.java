package bulti.executor.pipeline;

import bulti.core.function.Unary;
import bulti.core.plan.Operator;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/** One operator of a chain that records are pulled from. Every link checks for cancellation. */
abstract class OperatorIterator implements Iterator<@Nullable Object> {
  /** Its place in the chain, from 0. */
  final int position;

  OperatorIterator(int position) {
    this.position = position;
  }

  /** A link of the same class as this one. */
  abstract OperatorIterator copy(
      int position,
      Iterator<?> parent,
      Operator.Step step,
      Unary<@Nullable Object, ?> function,
      Cancellation cancellation);
}
