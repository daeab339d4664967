package bulti.executor.pipeline;

import bulti.core.closure.ScalaUnary;
import bulti.core.function.Rethrow;
import bulti.core.function.Unary;
import bulti.core.plan.Operator;
import bulti.executor.records.PairInput;
import java.util.Iterator;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import scala.Function1;
import scala.Tuple2;

/**
 * The one kind of link. {@link OperatorChain} loads it many times over, so it has no nested class
 * or lambda.
 */
final class ChainedStep extends ChainedOperator {
  private final Operator.Step step;
  private final Unary<@Nullable Object, ?> function;

  /**
   * What {@link #function} stands for, if that is Scala's. It has to be applied from this class.
   */
  private final @Nullable Function1<@Nullable Object, ?> scalaFunction;

  private final Consumer<? super @Nullable Object> next;
  private final Cancellation cancellation;

  ChainedStep(
      Operator.Step step,
      Unary<@Nullable Object, ?> function,
      Consumer<? super @Nullable Object> next,
      Cancellation cancellation) {
    this.step = step;
    this.function = function;
    this.scalaFunction = function instanceof ScalaUnary wrapper ? wrapper.function() : null;
    this.next = next;
    this.cancellation = cancellation;
  }

  @Override
  ChainedOperator copy(
      Operator.Step step,
      Unary<@Nullable Object, ?> function,
      Consumer<? super @Nullable Object> next,
      Cancellation cancellation) {
    return new ChainedStep(step, function, next, cancellation);
  }

  @Override
  public void accept(@Nullable Object record) {
    cancellation.check();
    try {
      if (step == Operator.Step.MAP) {
        next.accept(call(record));
      } else if (step == Operator.Step.FILTER) {
        if (FunctionResults.keeps(call(record))) {
          next.accept(record);
        }
      } else if (step == Operator.Step.FLAT_MAP) {
        passAll(null, call(record));
      } else if (step == Operator.Step.KEY_BY) {
        next.accept(new Tuple2<>(call(record), record));
      } else {
        acceptPair(PairInput.pair(record));
      }
    } catch (Exception e) {
      throw Rethrow.unchecked(e);
    }
  }

  private void acceptPair(Tuple2<?, ?> pair) throws Exception {
    Object result = call(pair._2());
    if (step == Operator.Step.MAP_VALUES) {
      next.accept(new Tuple2<>(pair._1(), result));
    } else {
      passAll(pair._1(), result);
    }
  }

  @SuppressWarnings("NullAway") // It cannot see that the type argument allows null.
  private @Nullable Object call(@Nullable Object argument) throws Exception {
    return scalaFunction == null ? function.call(argument) : scalaFunction.apply(argument);
  }

  /** Passes on what a flat map made: alone, or each with the key. */
  private void passAll(@Nullable Object key, @Nullable Object result) {
    boolean keyed = step == Operator.Step.FLAT_MAP_VALUES;
    if (scalaFunction == null) {
      for (Iterator<?> made = FunctionResults.iterator(result); made.hasNext(); ) {
        next.accept(keyed ? new Tuple2<>(key, made.next()) : made.next());
        cancellation.check();
      }
    } else {
      for (var made = FunctionResults.scalaElements(result).iterator(); made.hasNext(); ) {
        next.accept(keyed ? new Tuple2<>(key, made.next()) : made.next());
        cancellation.check();
      }
    }
  }
}
