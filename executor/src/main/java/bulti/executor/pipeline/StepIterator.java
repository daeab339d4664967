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
import scala.Tuple2;
import scala.jdk.javaapi.CollectionConverters;

/**
 * A per-record operator over its parent's records. Pulled, it calls the function no earlier than it
 * must. Drained, it hands its parent a {@link ChainedOperator}.
 */
final class StepIterator implements Iterator<@Nullable Object> {
  private final Iterator<@Nullable Object> parent;
  private final Operator.Step step;
  private final Unary<@Nullable Object, ?> function;
  private final Cancellation cancellation;
  private final int position;

  /** What a flat map made, and was not yet taken. */
  private Iterator<?> pending = Collections.emptyIterator();

  /** The record that a filter let through, or the key of the pending values. */
  private @Nullable Object held;

  /** Whether a record is known to be waiting. */
  private boolean ready;

  @SuppressWarnings("unchecked")
  StepIterator(
      Iterator<@Nullable Object> parent,
      Operator.Step step,
      Unary<?, ?> function,
      Cancellation cancellation) {
    this.parent = parent;
    this.step = step;
    this.function = (Unary<@Nullable Object, ?>) function;
    this.cancellation = cancellation;
    this.position = parent instanceof StepIterator before ? before.position + 1 : 0;
  }

  @Override
  public boolean hasNext() {
    if (isOneToOne()) {
      return parent.hasNext();
    } else if (step == Operator.Step.FILTER) {
      while (!ready && parent.hasNext()) {
        Object record = parent.next();
        ready = FunctionResults.keeps(call(record));
        held = ready ? record : null;
      }
      return ready;
    }
    // A user's iterator may advance in hasNext, so it is asked once for each record.
    while (!ready && !pending.hasNext()) {
      pending = Collections.emptyIterator();
      if (!parent.hasNext()) {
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
    parent.forEachRemaining(OperatorChain.of(position, step, function, action, cancellation));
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
    return function instanceof ScalaUnary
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
      return function.call(argument);
    } catch (Exception e) {
      throw Rethrow.unchecked(e);
    }
  }
}
