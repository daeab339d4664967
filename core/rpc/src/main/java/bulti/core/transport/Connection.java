package bulti.core.transport;

import bulti.core.bytes.DamagedDataException;
import bulti.core.function.Rethrow;
import bulti.core.log.Log;
import bulti.core.message.RemoteFailure;
import io.netty.channel.Channel;
import java.io.IOException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Calls between two processes that have proved the secret to each other. Either end may serve ports
 * and call the other's. Safe for any thread.
 *
 * <p>A port is an interface. A {@code void} method is a message with no reply, one that returns a
 * {@link CompletableFuture} is answered later, and any other blocks until it is answered. Calls
 * leave in the order in which they were made. When the connection ends, unanswered calls fail with
 * an {@link IOException} and messages are dropped. Futures complete on the network's thread.
 */
public final class Connection implements AutoCloseable {
  private static final Log LOG = Log.of(Connection.class);
  private static final WireFormat FAILURE_FORM = WireFormat.of(RemoteFailure.class);

  /**
   * A peer that stops reading can hold no more of the process's places for bulk calls than this.
   */
  private static final int BULK_CALLS = 2;

  private static final int CALL = 0;
  private static final int RESULT = 1;
  private static final int FAILURE = 2;

  private record Served(RpcMethod procedure, Object target, Dispatch dispatch) {}

  private record Awaited(RpcMethod procedure, CompletableFuture<@Nullable Object> result) {}

  private final TransportChannel link;
  private final Executor workers;
  private final ConcurrencyLimiter inOrder;
  private final ConcurrencyLimiter ownBulk;
  private final ConcurrencyLimiter sharedBulk;
  private final AtomicInteger sharedPlacesHeld = new AtomicInteger();
  private final Map<Integer, Served> served = new ConcurrentHashMap<>();
  private final Map<Long, Awaited> awaited = new ConcurrentHashMap<>();
  private final AtomicLong calls = new AtomicLong();

  Connection(
      Channel channel,
      String peer,
      Liveness liveness,
      Executor workers,
      ConcurrencyLimiter sharedBulk) {
    this.workers = workers;
    this.sharedBulk = sharedBulk;
    this.inOrder = new ConcurrencyLimiter(1, workers);
    this.ownBulk = new ConcurrencyLimiter(BULK_CALLS, Runnable::run);
    this.link =
        new TransportChannel(channel, peer, liveness, this::receive, this::yieldSharedPlaces);
    var unused =
        link.closed().thenAccept(cause -> awaited.keySet().forEach(call -> fail(call, cause)));
  }

  TransportChannel link() {
    return link;
  }

  /** Lets the peer call {@code target}. */
  public <P> void serve(Class<P> port, P target, Dispatch dispatch) {
    for (RpcMethod procedure : RpcMethod.of(port).values()) {
      Served before =
          served.putIfAbsent(procedure.number(), new Served(procedure, target, dispatch));
      if (before != null) {
        throw new IllegalStateException(
            procedure + " has the number of " + before.procedure() + ", which is served already.");
      }
    }
  }

  /** A port that the peer serves. Arrays given to it must not change afterwards. */
  public <P> P proxy(Class<P> port) {
    Map<Method, RpcMethod> procedures = RpcMethod.of(port);
    return port.cast(
        Proxy.newProxyInstance(
            port.getClassLoader(),
            new Class<?>[] {port},
            (proxy, method, arguments) -> {
              RpcMethod procedure = procedures.get(method);
              if (procedure != null) {
                return call(procedure, arguments == null ? new Object[0] : arguments);
              }
              return method.getName().equals("equals")
                  ? proxy == Objects.requireNonNull(arguments)[0]
                  : method.invoke(this);
            }));
  }

  /** Completes when the peer has proved the secret. Calls may be made before: they wait for it. */
  public CompletableFuture<?> ready() {
    return link.proved().copy();
  }

  /**
   * Completes with the reason when the connection has ended, such as a {@link SilentPeerException}.
   */
  public CompletableFuture<IOException> closed() {
    return link.closed().copy();
  }

  public boolean isClosed() {
    return link.closed().isDone();
  }

  /** Ends the connection once the calls made so far have left. It does not wait for that. */
  @Override
  public void close() {
    link.closeAfterWriting();
  }

  /** Ends the connection at once. */
  public void abort(String reason) {
    link.abort(new IOException(reason));
  }

  @Override
  public String toString() {
    return "the connection to " + link.peer();
  }

  @SuppressWarnings("FutureReturnValueIgnored") // A proxy returns its future as an Object.
  private @Nullable Object call(RpcMethod procedure, @Nullable Object[] arguments)
      throws Throwable {
    if (procedure.reply() == RpcMethod.Reply.AWAITED && link.isOwnThread()) {
      throw new IllegalStateException(
          procedure + " would block the thread that must read its reply.");
    }
    long call = procedure.reply() == RpcMethod.Reply.NONE ? 0 : calls.incrementAndGet();
    MessageOutput out = begin(CALL, call);
    out.body().writeInt(procedure.number());
    procedure.writeArguments(arguments, out);
    if (call == 0) {
      link.send(out.finish(), () -> {});
      return null;
    }
    CompletableFuture<@Nullable Object> result = new CompletableFuture<>();
    awaited.put(call, new Awaited(procedure, result));
    link.send(out.finish(), () -> {});
    if (isClosed()) {
      fail(call, link.closed().join());
    }
    if (procedure.reply() == RpcMethod.Reply.FUTURE) {
      return result;
    }
    try {
      return result.join();
    } catch (CompletionException e) {
      throw procedure.throwable(unwrap(e));
    }
  }

  private void fail(long call, Throwable cause) {
    Awaited waiter = awaited.remove(call);
    if (waiter != null) {
      waiter.result().completeExceptionally(cause);
    }
  }

  private void receive(List<byte[]> parts) {
    MessageInput in = new MessageInput(parts);
    int kind = in.readChoice(FAILURE + 1);
    long call = in.readNumber();
    if (kind == CALL) {
      dispatch(call, in);
      return;
    }
    Awaited waiter = awaited.get(call);
    if (waiter == null) {
      throw new DamagedDataException("A reply answers no call.");
    }
    if (kind == RESULT) {
      Object value = waiter.procedure().readResult(in);
      awaited.remove(call);
      waiter.result().complete(value);
    } else {
      RemoteFailure failure = (RemoteFailure) Objects.requireNonNull(FAILURE_FORM.read(in));
      Throwable restored = failure.restore(Connection.class.getClassLoader());
      // The peer's errors, such as running out of memory, are not this process's.
      fail(
          call,
          restored instanceof Exception
              ? restored
              : new IOException(link.peer() + " failed: " + failure.trace()));
    }
  }

  private void dispatch(long call, MessageInput in) {
    Served service = served.get(in.body().readInt());
    if (service == null) {
      throw new DamagedDataException("The peer called a port that is not served here.");
    }
    @Nullable Object[] arguments = service.procedure().readArguments(in);
    if (service.dispatch() == Dispatch.IN_ORDER) {
      inOrder.enter(
          () -> {
            try {
              start(service, call, arguments);
            } finally {
              inOrder.leave();
            }
          });
    } else {
      start(service, call, arguments);
    }
  }

  private void start(Served service, long call, @Nullable Object[] arguments) {
    if (service.procedure().givesBytes()) {
      ownBulk.enter(() -> sharedBulk.enter(() -> answerInBulk(service, call, arguments)));
    } else if (service.procedure().reply() == RpcMethod.Reply.AWAITED) {
      workers.execute(() -> answer(service, call, arguments, () -> {}));
    } else {
      answer(service, call, arguments, () -> {});
    }
  }

  private void answerInBulk(Served service, long call, @Nullable Object[] arguments) {
    sharedPlacesHeld.incrementAndGet();
    answer(service, call, arguments, this::leaveBulk);
  }

  private void leaveBulk() {
    if (sharedPlacesHeld.getAndUpdate(held -> Math.max(0, held - 1)) > 0) {
      sharedBulk.leave();
    }
    ownBulk.leave();
  }

  /**
   * A host that loses power sends no reset, and its executors together could hold every place until
   * they time out. Their replies stay queued, in case the peer was only paused.
   */
  private void yieldSharedPlaces() {
    for (int held = sharedPlacesHeld.getAndSet(0); held > 0; held--) {
      sharedBulk.leave();
    }
  }

  private void answer(Served service, long call, @Nullable Object[] arguments, Runnable done) {
    RpcMethod procedure = service.procedure();
    var unused =
        procedure
            .invoke(service.target(), arguments)
            .whenComplete(
                (value, failure) -> {
                  try {
                    if (call != 0) {
                      boolean clear = failure == null && procedure.givesRecords();
                      link.send(reply(procedure, call, value, failure), clear, done);
                    } else if (failure == null) {
                      done.run();
                    } else {
                      throw Rethrow.unchecked(failure);
                    }
                  } catch (Throwable e) {
                    // The caller would wait for ever for what was to follow, so it loses the peer.
                    link.abort(new IOException(procedure + " failed: " + e, e));
                    done.run();
                    LOG.error(procedure + " failed for " + link.peer(), e);
                  }
                });
  }

  private static List<byte[]> reply(
      RpcMethod procedure, long call, @Nullable Object value, @Nullable Throwable failure) {
    MessageOutput out = begin(failure == null ? RESULT : FAILURE, call);
    if (failure == null) {
      procedure.writeResult(value, out);
    } else {
      FAILURE_FORM.write(RemoteFailure.of(unwrap(failure)), out);
    }
    return out.finish();
  }

  private static MessageOutput begin(int kind, long call) {
    MessageOutput out = new MessageOutput();
    out.body().writeCount(kind);
    out.writeNumber(call);
    return out;
  }

  private static Throwable unwrap(Throwable failure) {
    Throwable cause = failure.getCause();
    return failure instanceof CompletionException && cause != null ? cause : failure;
  }
}
