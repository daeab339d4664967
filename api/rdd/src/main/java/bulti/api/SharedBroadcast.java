package bulti.api;

import bulti.core.bytes.ByteInput;
import bulti.core.bytes.ByteOutput;
import bulti.core.bytes.Codec;
import bulti.core.function.Rethrow;
import bulti.driver.broadcast.BroadcastManager;
import java.io.IOException;
import org.apache.spark.TaskContextImpl;
import org.apache.spark.broadcast.Broadcast;
import org.jspecify.annotations.Nullable;

/** A broadcast. The driver's handle holds the value; its copies travel as the id alone. */
public final class SharedBroadcast<T extends @Nullable Object> extends Broadcast<T> {
  private static final long serialVersionUID = 1;

  /** Whether the value holds an accumulator of the user's own class, which tasks cannot share. */
  private final boolean copiedForEachTask;

  private final transient @Nullable BroadcastManager broadcastManager;
  private transient @Nullable Held<T> held;

  private SharedBroadcast(
      long id, BroadcastManager broadcastManager, T value, boolean copiedForEachTask) {
    super(id);
    this.copiedForEachTask = copiedForEachTask;
    this.broadcastManager = broadcastManager;
    this.held = new Held<>(value);
  }

  /** A value that cannot be serialized is refused with an undeclared {@link IOException}. */
  public static <T extends @Nullable Object> Broadcast<T> of(
      BroadcastManager broadcastManager, T value) {
    try (BroadcastWatch watch = BroadcastWatch.start()) {
      long id = broadcastManager.broadcast(value);
      SharedBroadcast<T> broadcast =
          new SharedBroadcast<>(id, broadcastManager, value, watch.needsCopies());
      broadcastManager.releaseWhenUnreachable(broadcast.id(), broadcast);
      return broadcast;
    } catch (IOException e) {
      throw Rethrow.unchecked(e);
    }
  }

  @Override
  public T getValue() {
    Held<T> known = held;
    if (known == null) {
      known = fetch();
      held = known;
    }
    T value = known.value;
    TaskContextImpl task = copiedForEachTask ? TaskContextImpl.current() : null;
    return task == null || value == null ? value : task.own(value, () -> copy(value, task));
  }

  private static <T> T copy(T value, TaskContextImpl task) {
    Codec codec = task.scope().executor().codecs().newCodec();
    ByteOutput bytes = new ByteOutput(256);
    codec.write(value, bytes);
    return ApiResults.typed(codec.read(new ByteInput(bytes.toArray())));
  }

  @Override
  public void doUnpersist(boolean blocking) {
    driverShares().unpersist(id(), blocking);
  }

  @Override
  public void doDestroy(boolean blocking) {
    driverShares().destroy(id(), blocking);
    held = null;
  }

  @SuppressWarnings({"unchecked", "NullAway"}) // The id stands for a T, which may be null.
  private Held<T> fetch() {
    RunningContext context = RunningContext.active();
    return new Held<>(
        (T)
            (context == null
                ? TaskContextImpl.executor().broadcast(id())
                : context.engine().broadcastManager().broadcastValue(id())));
  }

  private BroadcastManager driverShares() {
    if (broadcastManager == null) {
      throw RunningContext.refuse(this + " can be unpersisted or destroyed only on the driver.");
    }
    return broadcastManager;
  }

  /** Its final field lets threads share it without a lock. */
  private record Held<T extends @Nullable Object>(T value) {}
}
