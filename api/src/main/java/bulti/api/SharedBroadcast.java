package bulti.api;

import bulti.core.function.Rethrow;
import bulti.driver.share.Shares;
import java.io.IOException;
import org.apache.spark.TaskContextImpl;
import org.apache.spark.broadcast.Broadcast;
import org.jspecify.annotations.Nullable;

/** A broadcast. The driver's handle holds the value; its copies travel as the id alone. */
public final class SharedBroadcast<T extends @Nullable Object> extends Broadcast<T> {
  private static final long serialVersionUID = 1;

  private final transient @Nullable Shares shares;
  private transient @Nullable Held<T> held;

  private SharedBroadcast(long id, Shares shares, T value) {
    super(id);
    this.shares = shares;
    this.held = new Held<>(value);
  }

  /** A value that cannot be serialized is refused with an undeclared {@link IOException}. */
  public static <T extends @Nullable Object> Broadcast<T> of(Shares shares, T value) {
    try {
      SharedBroadcast<T> broadcast = new SharedBroadcast<>(shares.broadcast(value), shares, value);
      shares.releaseWhenUnreachable(broadcast.id(), broadcast);
      return broadcast;
    } catch (IOException e) {
      throw Rethrow.unchecked(e);
    }
  }

  @Override
  protected T getValue() {
    Held<T> known = held;
    if (known == null) {
      known = fetch();
      held = known;
    }
    return known.value;
  }

  @Override
  protected void doUnpersist(boolean blocking) {
    driverShares().unpersist(id(), blocking);
  }

  @Override
  protected void doDestroy(boolean blocking) {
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
                : context.engine().shares().broadcastValue(id())));
  }

  private Shares driverShares() {
    if (shares == null) {
      throw RunningContext.refuse(this + " can be unpersisted or destroyed only on the driver.");
    }
    return shares;
  }

  /** Its final field lets threads share it without a lock. */
  private record Held<T extends @Nullable Object>(T value) {}
}
