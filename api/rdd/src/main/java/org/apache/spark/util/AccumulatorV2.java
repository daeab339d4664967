package org.apache.spark.util;

import bulti.api.ApiResults;
import bulti.api.BroadcastWatch;
import bulti.api.FieldSwap;
import bulti.core.task.AccumulatorUpdate;
import bulti.driver.Accumulator;
import bulti.driver.Engine;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.Serializable;
import org.apache.spark.SparkContext;
import org.apache.spark.TaskContextImpl;
import org.jspecify.annotations.Nullable;
import scala.Option;

/**
 * A value that tasks add to and the driver reads. Each task starts from an empty copy, which is
 * merged into the driver's: each record counts once for each action that computes it, whatever is
 * sampled, retried or speculated.
 */
public abstract class AccumulatorV2<IN, OUT> implements Serializable {
  private static final long serialVersionUID = 1;

  private enum Role {
    UNREGISTERED,
    ON_DRIVER,
    ON_ITS_WAY,
    IN_TASK,

    /** A copy that belongs to no running task, as one in a broadcast's value. */
    SHARED
  }

  private Role role = Role.UNREGISTERED;
  private long id;

  /** Whether the driver's is in a broadcast, whose very value the tasks of local mode see. */
  private transient boolean broadcast;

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
    id = engine.accumulators().register(own);
    role = Role.ON_DRIVER;
  }

  /** As {@code SparkContext.register}. What failed attempts add never counts. */
  public void register(SparkContext context, Option<String> givenName, boolean countFailedValues) {
    register(context.running().engine(), givenName.isEmpty() ? null : givenName.get());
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
    if (role != Role.ON_DRIVER && role != Role.SHARED) {
      return this;
    }
    boolean forBroadcast = BroadcastWatch.notice(isShareable());
    broadcast |= forBroadcast;
    return emptyCopy(forBroadcast ? Role.SHARED : Role.ON_ITS_WAY);
  }

  /** Whether every method that adds goes through {@link #ofThisTask}, as a user's cannot. */
  private boolean isShareable() {
    Class<?> type = getClass();
    return type == LongAccumulator.class
        || type == DoubleAccumulator.class
        || type == CollectionAccumulator.class;
  }

  /**
   * What to add to: this accumulator, or if tasks share it, the copy of the one that is running.
   */
  final AccumulatorV2<IN, OUT> ofThisTask() {
    TaskContextImpl task = role == Role.SHARED || broadcast ? TaskContextImpl.current() : null;
    if (task == null || !isShareable()) {
      return this;
    }
    return task.own(
        this,
        () -> {
          AccumulatorV2<IN, OUT> copy = emptyCopy(Role.ON_ITS_WAY);
          copy.join(task);
          return copy;
        });
  }

  private AccumulatorV2<IN, OUT> emptyCopy(Role itsRole) {
    AccumulatorV2<IN, OUT> empty = copyAndReset();
    if (empty == this || !empty.isZero()) {
      throw new UnsupportedOperationException(
          getClass().getName() + ".copyAndReset must return a zero value copy.");
    }
    empty.role = itsRole;
    empty.id = id;
    empty.name = name;
    return empty;
  }

  /** A static field or a cached record may keep the copy, for later tasks to add to. */
  private void join(TaskContextImpl task) {
    role = Role.IN_TASK;
    task.scope().track(new Update(this));
    task.afterwards(() -> role = Role.SHARED);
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
      join(task);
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

    @Override
    public AccumulatorUpdate emptied() {
      return new Update(counted.emptyCopy(Role.IN_TASK));
    }

    @Override
    public void exchange(AccumulatorUpdate other) {
      FieldSwap.exchange(counted, ((Update) other).counted);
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
    public @Nullable Object value() {
      return AccumulatorV2.this.value();
    }

    @Override
    public @Nullable Object valueOf(AccumulatorUpdate update) {
      return counted(update).value();
    }

    private AccumulatorV2<IN, OUT> counted(AccumulatorUpdate update) {
      return ApiResults.typed(((Update) update).counted);
    }
  }
}
