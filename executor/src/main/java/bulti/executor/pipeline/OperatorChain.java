package bulti.executor.pipeline;

import bulti.core.closure.ScalaUnary;
import bulti.core.function.Unary;
import bulti.core.plan.Operator;
import bulti.executor.jit.ClassClones;
import java.lang.invoke.MethodHandles;
import java.util.Iterator;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Makes the links of a chain of per-record operators, with a class of its own for each function and
 * each class of neighbour. With these a chain compiles to a single loop, pushed or pulled.
 */
final class OperatorChain {
  /** The compiler inlines no deeper than this, so longer chains share the plain classes. */
  private static final int LONGEST_SPECIALIZED = 12;

  private static final ClassClones<ChainedOperator> PUSHED =
      new ClassClones<>(MethodHandles.lookup(), ChainedOperator.class, ChainedStep.class);

  private static final ClassClones<OperatorIterator> PULLED =
      new ClassClones<>(MethodHandles.lookup(), OperatorIterator.class, StepIterator.class);

  private OperatorChain() {}

  /** The records that an operator makes of its parent's. */
  @SuppressWarnings("unchecked")
  static Iterator<@Nullable Object> over(
      Iterator<@Nullable Object> parent,
      Operator.Step step,
      Unary<?, ?> function,
      Cancellation cancellation) {
    var untyped = (Unary<@Nullable Object, ?>) function;
    // A link checks for cancellation by itself, and that one class would hide each kind of source.
    Iterator<?> source = parent instanceof Cancellable checked ? checked.unchecked() : parent;
    int position = source instanceof OperatorIterator before ? before.position + 1 : 0;
    return position >= LONGEST_SPECIALIZED
        ? new StepIterator(position, source, step, untyped, cancellation)
        : PULLED
            .blankFor(codeOf(function), source)
            .copy(position, source, step, untyped, cancellation);
  }

  /** A link for the operator at {@code position}, from 0, in its chain. */
  static ChainedOperator into(
      int position,
      Operator.Step step,
      Unary<@Nullable Object, ?> function,
      Consumer<? super @Nullable Object> next,
      Cancellation cancellation) {
    return position >= LONGEST_SPECIALIZED
        ? new ChainedStep(step, function, next, cancellation)
        : PUSHED.blankFor(codeOf(function), next).copy(step, function, next, cancellation);
  }

  private static Object codeOf(Unary<?, ?> function) {
    return function instanceof ScalaUnary wrapper ? wrapper.function() : function;
  }
}
