package bulti.executor.pipeline;

import bulti.core.closure.ScalaUnary;
import bulti.core.function.Rethrow;
import bulti.core.function.Unary;
import bulti.core.plan.Operator;
import bulti.executor.records.PairInput;
import java.util.Collections;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import scala.Function1;
import scala.Tuple2;
import scala.jdk.javaapi.CollectionConverters;

/**
 * A per-record operator over its parent's records. Pulled, it calls the function no earlier than it
 * must. Drained, it hands its parent a {@link ChainedOperator}. {@link OperatorChain} loads it many
 * times over.
 */
final class StepIterator extends OperatorIterator {
  private final Iterator<?> parent;
  private final Operator.Step step;
  private final Unary<@Nullable Object, ?> function;

  /**
   * What {@link #function} stands for, if that is Scala's. It has to be applied from this class.
   */
  private final @Nullable Function1<@Nullable Object, ?> scalaFunction;

  private final Cancellation cancellation;

  /** What a flat map made, and was not yet taken. */
  private Iterator<?> pending = Collections.emptyIterator();

  /** The record that a filter let through, or the key of the pending values. */
  private @Nullable Object held;

  /** Whether a record is known to be waiting. */
  private boolean ready;

  StepIterator(
      int position,
      Iterator<?> parent,
      Operator.Step step,
      Unary<@Nullable Object, ?> function,
      Cancellation cancellation) {
    super(position);
    this.parent = parent;
    this.step = step;
    this.function = function;
    this.scalaFunction = function instanceof ScalaUnary wrapper ? wrapper.function() : null;
    this.cancellation = cancellation;
  }

  @Override
  OperatorIterator copy(
      int position,
      Iterator<?> parent,
      Operator.Step step,
      Unary<@Nullable Object, ?> function,
      Cancellation cancellation) {
    return new StepIterator(position, parent, step, function, cancellation);
  }

  @Override
  public boolean hasNext() {
    if (isOneToOne()) {
      return parentHasNext();
    } else if (step == Operator.Step.FILTER) {
      while (!ready && parentHasNext()) {
        Object record = parent.next();
        ready = FunctionResults.keeps(call(record));
        held = ready ? record : null;
      }
      return ready;
    }
    // A user's iterator may advance in hasNext, so it is asked once for each record.
    while (!ready && !pending.hasNext()) {
      pending = Collections.emptyIterator();
      if (!parentHasNext()) {
        return false;
      }
      expand(parent.next());
    }
    ready = true;
    return true;
  }

  @Override
  public @Nullable Object next() {
    if (isOneToOne()) {
      return convert(parent.next());
    }
    if (!ready && !hasNext()) {
      throw new NoSuchElementException();
    }
    return takePending();
  }

  @Override
  public void forEachRemaining(Consumer<? super @Nullable Object> action) {
    while (ready || pending.hasNext()) {
      action.accept(takePending());
    }
    pending = Collections.emptyIterator();
    parent.forEachRemaining(OperatorChain.into(position, step, function, action, cancellation));
  }

  private boolean parentHasNext() {
    cancellation.check();
    return parent.hasNext();
  }

  private boolean isOneToOne() {
    return step == Operator.Step.MAP
        || step == Operator.Step.MAP_VALUES
        || step == Operator.Step.KEY_BY;
  }

  private @Nullable Object convert(@Nullable Object record) {
    if (step == Operator.Step.MAP_VALUES) {
      Tuple2<?, ?> pair = PairInput.pair(record);
      return new Tuple2<>(pair._1(), call(pair._2()));
    }
    Object result = call(record);
    return step == Operator.Step.MAP ? result : new Tuple2<>(result, record);
  }

  private void expand(@Nullable Object record) {
    if (step == Operator.Step.FLAT_MAP) {
      pending = elements(call(record));
    } else {
      Tuple2<?, ?> pair = PairInput.pair(record);
      held = pair._1();
      pending = elements(call(pair._2()));
    }
  }

  private Iterator<?> elements(@Nullable Object result) {
    return scalaFunction != null
        ? CollectionConverters.asJava(FunctionResults.scalaElements(result).iterator())
        : FunctionResults.iterator(result);
  }

  private @Nullable Object takePending() {
    cancellation.check();
    ready = false;
    if (step == Operator.Step.FILTER) {
      Object record = held;
      held = null; // It may be a large group, and the next one needs the room.
      return record;
    }
    Object made = pending.next();
    return step == Operator.Step.FLAT_MAP_VALUES ? new Tuple2<>(held, made) : made;
  }

  @SuppressWarnings("NullAway") // It cannot see that the type argument allows null.
  private @Nullable Object call(@Nullable Object argument) {
    try {
      return scalaFunction == null ? function.call(argument) : scalaFunction.apply(argument);
    } catch (Exception e) {
      throw Rethrow.unchecked(e);
    }
  }
}
