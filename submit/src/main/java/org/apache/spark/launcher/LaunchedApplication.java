package org.apache.spark.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;

import bulti.core.jvm.Threads;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.apache.spark.launcher.LauncherProtocol.Hello;
import org.apache.spark.launcher.LauncherProtocol.Message;
import org.apache.spark.launcher.LauncherProtocol.SetAppId;
import org.apache.spark.launcher.LauncherProtocol.SetState;
import org.apache.spark.launcher.LauncherProtocol.Stop;
import org.jspecify.annotations.Nullable;

/** Waits on a loopback port for one application to call back, and keeps what it says. */
final class LaunchedApplication implements SparkAppHandle {
  /** How long to wait, once the submitter has ended, for what it sent last. */
  private static final Duration LAST_WORDS = Duration.ofSeconds(10);

  private static final int ACCEPT_MILLISECONDS = 100;

  private final ServerSocket door;
  private final String secret;
  private final Duration greetingTimeout;
  private final List<Listener> listeners = new CopyOnWriteArrayList<>();
  private final CountDownLatch heardOut = new CountDownLatch(1);

  // Written under this object's lock, which also keeps listeners' calls in order.
  private volatile State state = State.UNKNOWN;
  private volatile @Nullable MessageChannel channel;
  private volatile boolean disconnected;
  private boolean stopRequested;

  private volatile @Nullable String id;
  private volatile @Nullable Throwable error;
  private volatile boolean submitterEnded;
  private volatile Runnable killer = () -> {};

  LaunchedApplication(Duration greetingTimeout, Listener... listeners) throws IOException {
    byte[] random = new byte[32];
    new SecureRandom().nextBytes(random);
    this.secret = HexFormat.of().formatHex(random);
    this.greetingTimeout = greetingTimeout;
    this.listeners.addAll(List.of(listeners));
    this.door = new ServerSocket(0, 0, InetAddress.getLoopbackAddress());
  }

  String port() {
    return Integer.toString(door.getLocalPort());
  }

  String secret() {
    return secret;
  }

  /** Starts to listen for the submitter, which {@code killer} ends by force. */
  void follow(Runnable killer) {
    this.killer = killer;
    Threads.startDaemon("bulti-launcher-listener", this::listen);
  }

  /** Settles the state, now that the submitter has ended, with a failure or without. */
  void submitterEnded(@Nullable Throwable failure) {
    error = failure;
    submitterEnded = true;
    try {
      boolean unused = heardOut.await(LAST_WORDS.toSeconds(), TimeUnit.SECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    synchronized (this) {
      // A main method may fail after its context has stopped.
      if (failure != null && !disconnected && (!state.isFinal() || state == State.FINISHED)) {
        change(State.FAILED);
      }
      disconnect();
    }
  }

  @Override
  public void addListener(Listener listener) {
    listeners.add(listener);
  }

  @Override
  public State getState() {
    return state;
  }

  @Override
  public @Nullable String getAppId() {
    return id;
  }

  @Override
  public Optional<Throwable> getError() {
    return Optional.ofNullable(error);
  }

  /** A request that comes before the application has called back is delivered when it does. */
  @Override
  public synchronized void stop() {
    stopRequested = true;
    MessageChannel open = channel;
    if (open != null && !state.isFinal()) {
      try {
        open.send(new Stop());
      } catch (IOException e) {
        throw new UncheckedIOException("The application cannot be asked to stop", e);
      }
    }
  }

  @Override
  public void kill() {
    advance(State.KILLED);
    disconnect();
    killer.run();
  }

  @Override
  public synchronized void disconnect() {
    disconnected = true;
    closeDoor();
    MessageChannel open = channel;
    if (open != null) {
      open.close();
    }
    advance(State.LOST);
  }

  private void listen() {
    try (MessageChannel open = awaitGreeting()) {
      closeDoor();
      connected(open);
      while (!disconnected) {
        Message message = open.receive();
        if (message instanceof SetAppId named) {
          id = named.appId;
          tell(listener -> listener.infoChanged(this));
        } else if (message instanceof SetState changed) {
          advance(changed.state);
        }
      }
    } catch (IOException | UncheckedIOException hungUp) {
      // How the submitter ends settles the state.
    } finally {
      heardOut.countDown();
    }
  }

  /** Turns away every caller that does not know the secret. */
  private MessageChannel awaitGreeting() throws IOException {
    door.setSoTimeout(ACCEPT_MILLISECONDS);
    while (true) {
      // Read first: a submitter that has ended may still have a call waiting at the door.
      boolean lastChance = submitterEnded;
      Socket socket;
      try {
        socket = door.accept();
      } catch (SocketTimeoutException nobody) {
        if (lastChance) {
          throw nobody;
        }
        continue;
      }
      try {
        socket.setSoTimeout(Math.toIntExact(greetingTimeout.toMillis()));
        MessageChannel caller = new MessageChannel(socket);
        if (caller.receive() instanceof Hello hello
            && MessageDigest.isEqual(
                String.valueOf(hello.secret).getBytes(UTF_8), secret.getBytes(UTF_8))) {
          socket.setSoTimeout(0);
          return caller;
        }
      } catch (IOException stranger) {
        // The application may be next in line.
      }
      socket.close();
    }
  }

  private synchronized void connected(MessageChannel open) {
    channel = open;
    advance(State.CONNECTED);
    if (stopRequested) {
      stop();
    }
  }

  private synchronized void advance(State next) {
    if (!state.isFinal() && next != state) {
      change(next);
    }
  }

  private void change(State next) {
    state = next;
    tell(listener -> listener.stateChanged(this));
  }

  private void tell(Consumer<Listener> news) {
    for (Listener listener : listeners) {
      try {
        news.accept(listener);
      } catch (RuntimeException e) {
        System.getLogger(SparkAppHandle.class.getName())
            .log(System.Logger.Level.WARNING, "A listener of the application failed.", e);
      }
    }
  }

  private void closeDoor() {
    try {
      door.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
