package org.apache.spark.util;

import bulti.api.Results;
import bulti.core.task.AccumulatorUpdate;
import bulti.driver.Accumulator;
import bulti.driver.Engine;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.Serializable;
import org.apache.spark.TaskContextImpl;
import org.jspecify.annotations.Nullable;
import scala.Option;

/**
 * A value that tasks add to and the driver reads. Each task starts from an empty copy, which is
 * merged into the driver's when the task succeeds: once for each partition, whatever is retried.
 */
public abstract class AccumulatorV2<IN, OUT> implements Serializable {
  private static final long serialVersionUID = 1;

  private enum Role {
    UNREGISTERED,
    ON_DRIVER,
    ON_ITS_WAY,
    IN_TASK
  }

  private Role role = Role.UNREGISTERED;
  private long id;
  private @Nullable String name;

  /** The engine holds it weakly, so it lives as long as this accumulator. */
  @SuppressWarnings("UnusedVariable")
  private transient @Nullable Accumulator receiver;

  public AccumulatorV2() {}

  public abstract boolean isZero();

  public abstract AccumulatorV2<IN, OUT> copy();

  public abstract void reset();

  public abstract void add(IN value);

  public abstract void merge(AccumulatorV2<IN, OUT> other);

  public abstract OUT value();

  public AccumulatorV2<IN, OUT> copyAndReset() {
    AccumulatorV2<IN, OUT> copy = copy();
    copy.reset();
    return copy;
  }

  /** For Bulti's own classes. Programs call {@code SparkContext.register}. */
  public final void register(Engine engine, @Nullable String givenName) {
    if (isRegistered()) {
      throw new IllegalStateException("Cannot register an Accumulator twice.");
    }
    Accumulator own = new Receiver();
    receiver = own;
    name = givenName;
    id = engine.register(own);
    role = Role.ON_DRIVER;
  }

  public final boolean isRegistered() {
    return role != Role.UNREGISTERED;
  }

  public final long id() {
    requireRegistered();
    return id;
  }

  public final Option<String> name() {
    requireRegistered();
    return Option.apply(name);
  }

  @Override
  public String toString() {
    String type = getClass().getSimpleName();
    return isRegistered()
        ? type + "(id: " + id + ", name: " + name() + ", value: " + value() + ")"
        : "Un-registered Accumulator: " + type;
  }

  /** The driver's accumulator travels as an empty copy. */
  public final Object writeReplace() {
    if (!isRegistered()) {
      throw new UnsupportedOperationException(
          "Accumulator must be registered before send to executor: pass this "
              + getClass().getName()
              + " to SparkContext.register.");
    }
    if (role != Role.ON_DRIVER) {
      return this;
    }
    AccumulatorV2<IN, OUT> empty = copyAndReset();
    if (empty == this || !empty.isZero()) {
      throw new UnsupportedOperationException(
          getClass().getName() + ".copyAndReset must return a zero value copy.");
    }
    empty.role = Role.ON_ITS_WAY;
    empty.id = id;
    empty.name = name;
    return empty;
  }

  /** The other accumulator, as the type that this one can merge. */
  final <A> A sameKind(AccumulatorV2<?, ?> other, Class<A> type) {
    if (!type.isInstance(other)) {
      throw new UnsupportedOperationException(
          "Cannot merge " + getClass().getName() + " with " + other.getClass().getName());
    }
    return type.cast(other);
  }

  private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
    in.defaultReadObject();
    TaskContextImpl task = TaskContextImpl.current();
    if (role == Role.ON_ITS_WAY && task != null) {
      role = Role.IN_TASK;
      task.scope().track(new Update(this));
    }
  }

  private void requireRegistered() {
    if (!isRegistered()) {
      throw new IllegalStateException(
          "This accumulator has no id or name yet: pass it to SparkContext.register.");
    }
  }

  private static final class Update implements AccumulatorUpdate {
    private static final long serialVersionUID = 1;

    final AccumulatorV2<?, ?> counted;

    Update(AccumulatorV2<?, ?> counted) {
      this.counted = counted;
    }

    @Override
    public long accumulatorId() {
      return counted.id;
    }
  }

  private final class Receiver implements Accumulator {
    @Override
    public @Nullable String name() {
      return name;
    }

    @Override
    public void merge(AccumulatorUpdate update) {
      AccumulatorV2.this.merge(counted(update));
    }

    @Override
    public AccumulatorUpdate combine(AccumulatorUpdate first, AccumulatorUpdate second) {
      counted(first).merge(counted(second));
      return first;
    }

    @Override
    public String describe(AccumulatorUpdate update) {
      return String.valueOf(counted(update).value());
    }

    private AccumulatorV2<IN, OUT> counted(AccumulatorUpdate update) {
      return Results.typed(((Update) update).counted);
    }
  }
}
