package bulti.executor.pipeline;

import bulti.core.function.Rethrow;
import bulti.core.function.Unary;
import bulti.core.plan.Operator;
import bulti.executor.records.PairInput;
import java.util.Iterator;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/**
 * The one kind of link. {@link OperatorChain} loads it many times over, so it has no nested class
 * or lambda.
 */
final class ChainedStep extends ChainedOperator {
  private final Operator.Step step;
  private final Unary<@Nullable Object, ?> function;
  private final Consumer<? super @Nullable Object> next;
  private final Cancellation cancellation;

  ChainedStep(
      Operator.Step step,
      Unary<@Nullable Object, ?> function,
      Consumer<? super @Nullable Object> next,
      Cancellation cancellation) {
    this.step = step;
    this.function = function;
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
  @SuppressWarnings("NullAway") // It cannot see that the type argument allows null.
  public void accept(@Nullable Object record) {
    cancellation.check();
    try {
      if (step == Operator.Step.MAP) {
        next.accept(function.call(record));
      } else if (step == Operator.Step.FILTER) {
        if (FunctionResults.keeps(function.call(record))) {
          next.accept(record);
        }
      } else if (step == Operator.Step.FLAT_MAP) {
        for (Iterator<?> made = FunctionResults.iterator(function.call(record)); made.hasNext(); ) {
          next.accept(made.next());
          cancellation.check();
        }
      } else if (step == Operator.Step.KEY_BY) {
        next.accept(new Tuple2<>(function.call(record), record));
      } else {
        acceptPair(PairInput.pair(record));
      }
    } catch (Exception e) {
      throw Rethrow.unchecked(e);
    }
  }

  private void acceptPair(Tuple2<?, ?> pair) throws Exception {
    Object result = function.call(pair._2());
    if (step == Operator.Step.MAP_VALUES) {
      next.accept(new Tuple2<>(pair._1(), result));
    } else {
      for (Iterator<?> made = FunctionResults.iterator(result); made.hasNext(); ) {
        next.accept(new Tuple2<>(pair._1(), made.next()));
        cancellation.check();
      }
    }
  }
}
