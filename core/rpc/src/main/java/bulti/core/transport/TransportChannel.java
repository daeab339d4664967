package bulti.core.transport;

import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Moves whole messages over one channel, and ends it when the peer falls silent. Messages that are
 * sent close together leave in one write, and none leaves before the peer has proved the secret.
 */
final class TransportChannel extends ChannelInboundHandlerAdapter {
  private static final int WRITE_BYTES = MessageFramer.MAX_FRAME_BYTES;
  private static final int FIRST_WRITE_BYTES = 8 << 10;
  private static final int WRITES_IN_A_TURN = 16;

  /** A peer that has taken no bytes for so long is paused or gone, rather than slow. */
  private static final long STALL_NANOS = TimeUnit.SECONDS.toNanos(2);

  private final Channel channel;
  private final String peer;
  private final MessageDeframer reader;
  private final Runnable onStall;
  private final MessageFramer writer = new MessageFramer();
  private final AtomicBoolean writeIsDue = new AtomicBoolean();
  private final CompletableFuture<Boolean> proved = new CompletableFuture<>();
  private final CompletableFuture<IOException> closed = new CompletableFuture<>();
  private volatile boolean closing;
  private volatile boolean ended;

  // These belong to the channel's thread.
  private Liveness liveness;
  private @Nullable Future<?> beat;
  private int silentBeats;
  private boolean open;
  private boolean watchesForStall;
  private long fullSince;

  /** {@code onStall} runs again and again while the peer takes none of the bytes that wait. */
  TransportChannel(
      Channel channel,
      String peer,
      Liveness liveness,
      Consumer<List<byte[]>> messages,
      Runnable onStall) {
    this.onStall = onStall;
    this.channel = channel;
    this.peer = peer;
    this.liveness = liveness;
    this.reader = new MessageDeframer(messages);
  }

  String peer() {
    return peer;
  }

  CompletableFuture<?> proved() {
    return proved;
  }

  CompletableFuture<IOException> closed() {
    return closed;
  }

  boolean isOwnThread() {
    return channel.eventLoop().inEventLoop();
  }

  /** Queues a message. {@code gone} runs once it has left the heap, or never will. */
  void send(List<byte[]> parts, Runnable gone) {
    send(parts, false, gone);
  }

  /** Queues a message that, if it is {@code clear}, only TLS encrypts. */
  void send(List<byte[]> parts, boolean clear, Runnable gone) {
    writer.add(parts, clear, gone);
    if (ended) {
      writer.drop();
    } else {
      writeSoon();
    }
  }

  /** Closes once what was sent has been written. */
  void closeAfterWriting() {
    closing = true;
    writeSoon();
  }

  /** Closes without writing what is queued. */
  void abort(IOException cause) {
    if (isOwnThread()) {
      end(cause);
    } else {
      onOwnThread(() -> end(cause));
    }
  }

  private void end(IOException cause) {
    if (ended) {
      return;
    }
    ended = true;
    open = false;
    if (beat != null) {
      beat.cancel(false);
    }
    var unused = channel.close();
    writer.drop();
    proved.completeExceptionally(cause);
    closed.complete(cause);
  }

  private void onOwnThread(Runnable action) {
    try {
      channel.eventLoop().execute(action);
    } catch (RejectedExecutionException e) {
      end(new IOException("The connection to " + peer + " was closed", e));
    }
  }

  private void writeSoon() {
    if (!writeIsDue.getAndSet(true)) {
      onOwnThread(this::write);
    }
  }

  private void write() {
    writeIsDue.set(false);
    boolean last = closing;
    try {
      for (int turn = 0; open && channel.isWritable() && !writer.isEmpty(); turn++) {
        if (turn == WRITES_IN_A_TURN) {
          writeSoon();
          return;
        }
        ByteBuf out = channel.alloc().ioBuffer(turn == 0 ? FIRST_WRITE_BYTES : WRITE_BYTES);
        writer.fill(out);
        var unused = channel.writeAndFlush(out, channel.voidPromise());
      }
      if (last && writer.isEmpty()) {
        IOException cause = new IOException("The connection to " + peer + " was closed");
        var unused =
            channel.writeAndFlush(channel.alloc().ioBuffer(0)).addListener(written -> end(cause));
      }
    } catch (RuntimeException | Error e) {
      fail(e);
    }
  }

  private void startBeating() {
    if (beat != null) {
      beat.cancel(false);
    }
    silentBeats = 0;
    int interval = liveness.intervalMillis();
    beat =
        channel
            .eventLoop()
            .scheduleWithFixedDelay(this::beat, interval, interval, TimeUnit.MILLISECONDS);
  }

  private void beat() {
    try {
      if (++silentBeats > liveness.beats()) {
        end(new SilentPeerException(peer, liveness.timeoutMillis()));
      } else if (open && channel.isWritable()) {
        ByteBuf out = MessageFramer.heartbeat(channel.alloc().ioBuffer(MessageFramer.HEADER_BYTES));
        var unused = channel.writeAndFlush(out, channel.voidPromise());
        // A sender that ran out of memory may have queued a message and woken nobody.
        write();
      }
    } catch (RuntimeException | Error e) {
      fail(e);
    }
  }

  private void watchForStall() {
    watchesForStall = !ended && !channel.isWritable();
    if (watchesForStall) {
      if (System.nanoTime() - fullSince >= STALL_NANOS) {
        onStall.run();
      }
      var unused =
          channel.eventLoop().schedule(this::watchForStall, STALL_NANOS / 4, TimeUnit.NANOSECONDS);
    }
  }

  private void fail(Throwable cause) {
    end(new IOException("The connection to " + peer + " failed: " + cause, cause));
  }

  @Override
  public void handlerAdded(ChannelHandlerContext context) {
    startBeating();
  }

  @Override
  public void userEventTriggered(ChannelHandlerContext context, Object event) {
    if (event instanceof Handshake.Proved proof && !ended) {
      liveness = proof.liveness();
      writer.encryptWith(proof.outgoing());
      reader.decryptWith(proof.incoming());
      open = true;
      startBeating();
      proved.complete(true);
      writeSoon();
    }
  }

  @Override
  public void channelRead(ChannelHandlerContext context, Object received) {
    ByteBuf in = (ByteBuf) received;
    try {
      if (open) {
        silentBeats = 0;
        reader.read(in);
      }
    } finally {
      in.release();
    }
  }

  @Override
  public void channelWritabilityChanged(ChannelHandlerContext context) {
    if (channel.isWritable()) {
      writeSoon();
      return;
    }
    fullSince = System.nanoTime();
    if (!watchesForStall) {
      watchForStall();
    }
  }

  @Override
  public void channelInactive(ChannelHandlerContext context) {
    end(
        new IOException(
            peer + " closed the connection" + (open ? "" : " before the secret was proved")));
  }

  @Override
  public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
    fail(cause);
  }
}
