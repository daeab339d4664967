package bulti.driver.remote;

import bulti.core.message.BroadcastPort;
import bulti.core.message.DriverPort;
import bulti.core.message.ExecutorAddress;
import bulti.core.message.ExecutorPort;
import bulti.core.message.ProcessPort;
import bulti.core.message.RegistrationPort;
import bulti.core.transport.Connection;
import bulti.core.transport.Dispatch;
import bulti.core.transport.Endpoint;
import bulti.core.transport.Secret;
import bulti.core.transport.SilentPeerException;
import bulti.core.transport.Transport;
import bulti.core.transport.TransportSettings;
import bulti.driver.supply.ExecutorPool;
import bulti.driver.supply.ExecutorPool.Blame;
import bulti.driver.supply.ExecutorPool.ExecutorInfo;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Listens for executor processes, and tells the pool as they come and go. Safe for any thread.
 *
 * <p>A closed connection does not say whether an executor crashed or was preempted, so the {@link
 * Supervisor} gets a while to find out. A silent executor is given up at once.
 */
public final class RemoteExecutors implements AutoCloseable {
  private static final Duration VERDICT_WAIT = Duration.ofSeconds(10);
  private static final Duration EXIT_WAIT = Duration.ofSeconds(3);

  private final ExecutorPool pool;
  private final List<String> userClassPath;
  private final Supervisor supervisor;
  private final Transport transport;
  private final Endpoint endpoint;
  private volatile Consumer<Connection> otherPorts = connection -> {};

  // Guarded by this. The pool is called under the lock, so that no executor is added after its
  // loss.
  private final Map<String, Member> members = new HashMap<>();
  private final Set<String> gone = new HashSet<>();
  private byte @Nullable [] credentials;
  private boolean closed;

  private RemoteExecutors(
      ExecutorPool pool,
      Secret secret,
      List<String> userClassPath,
      Supervisor supervisor,
      DriverAddress address)
      throws IOException {
    this.pool = pool;
    this.userClassPath = List.copyOf(userClassPath);
    this.supervisor = supervisor;
    pool.declare(TransportSettings.DRIVER_HOST, address.advertised());
    int port = pool.settings().get(TransportSettings.DRIVER_PORT);
    this.transport = new Transport(pool.settings(), secret);
    try {
      this.endpoint =
          new Endpoint(
              address.advertised(), transport.listen(address.bound(), port, this::accept).port());
    } catch (IOException e) {
      transport.close();
      throw new IOException(
          e.getMessage()
              + ". Check "
              + TransportSettings.DRIVER_BIND_ADDRESS.key()
              + " and "
              + TransportSettings.DRIVER_PORT.key()
              + ".",
          e);
    }
  }

  /**
   * Listens where the settings and the environment say.
   *
   * @param userClassPath the user's jars and folders, as executors see them from their working
   *     folder
   */
  public static RemoteExecutors listen(
      ExecutorPool pool, Secret secret, List<String> userClassPath, Supervisor supervisor)
      throws IOException {
    return new RemoteExecutors(
        pool,
        secret,
        userClassPath,
        supervisor,
        DriverAddress.of(pool.settings(), System.getenv()));
  }

  /** Listens on one address, whatever the settings say. */
  static RemoteExecutors listenOn(
      String host,
      ExecutorPool pool,
      Secret secret,
      List<String> userClassPath,
      Supervisor supervisor)
      throws IOException {
    return new RemoteExecutors(
        pool, secret, userClassPath, supervisor, new DriverAddress(host, host));
  }

  /** Where executors connect. */
  public Endpoint endpoint() {
    return endpoint;
  }

  /** Serves further ports to every peer that proves the secret from now on. */
  public void onConnection(Consumer<Connection> setUp) {
    otherPorts = setUp;
  }

  /** An executor's process has ended, or will never start. Only the first word on it counts. */
  public void ended(String executor, Blame blame, String reason) {
    lose(executor, blame, reason);
  }

  /** Tells an executor to exit. Its tasks do not count as failed, and its shuffle files stay. */
  public synchronized void release(String executor) {
    Member member = members.remove(executor);
    if (member != null) {
      member.process.retire();
    }
    lose(executor, Blame.CLUSTER, "it was released");
  }

  /** Hands fresh delegation tokens to all executors, present and future. */
  public synchronized void renewCredentials(byte[] renewed) {
    byte[] copy = renewed.clone();
    credentials = copy;
    members.values().forEach(member -> member.process.renewCredentials(copy));
  }

  /** Tells every executor to exit, gives them a moment to clean up, and admits no more. */
  public void dismissAll() {
    List<CompletableFuture<?>> exits = new ArrayList<>();
    synchronized (this) {
      closed = true;
      for (Member member : members.values()) {
        member.process.exit();
        exits.add(member.connection.closed());
      }
      members.clear();
    }
    CompletableFuture.allOf(exits.toArray(new CompletableFuture<?>[0]))
        .completeOnTimeout(null, EXIT_WAIT.toMillis(), TimeUnit.MILLISECONDS)
        .join();
  }

  /** Dismisses the executors, and stops listening. */
  @Override
  public void close() {
    dismissAll();
    transport.close();
  }

  private void accept(Connection connection) {
    // Adding an executor looks up its rack, which may run a script.
    connection.serve(RegistrationPort.class, new Member(connection), Dispatch.IN_ORDER);
    otherPorts.accept(connection);
  }

  /** Returns whether this was news. */
  private synchronized boolean lose(String executor, Blame blame, String reason) {
    if (closed || !gone.add(executor)) {
      return false;
    }
    Member member = members.remove(executor);
    String lastWords = member == null ? null : member.lastWords;
    pool.lost(executor, blame, lastWords == null ? reason : reason + ": " + lastWords);
    if (member != null) {
      member.connection.abort(reason);
    }
    return true;
  }

  private synchronized boolean isMember(String executor) {
    return members.containsKey(executor);
  }

  private void disconnected(String executor, IOException cause) {
    if (cause instanceof SilentPeerException) {
      abandon(executor, "it is frozen or cut off: " + cause.getMessage());
    } else if (isMember(executor)) {
      supervisor.disconnected(executor);
      CompletableFuture.delayedExecutor(
              VERDICT_WAIT.toMillis(), TimeUnit.MILLISECONDS, Runnable::run)
          .execute(() -> abandon(executor, String.valueOf(cause.getMessage())));
    }
  }

  private void abandon(String executor, String reason) {
    if (lose(executor, Blame.APPLICATION, reason)) {
      supervisor.abandoned(executor);
    }
  }

  /** A peer, which is a member from its hello on. */
  private final class Member implements RegistrationPort {
    final Connection connection;
    final ProcessPort process;
    volatile @Nullable String lastWords;

    Member(Connection connection) {
      this.connection = connection;
      this.process = connection.proxy(ProcessPort.class);
    }

    @Override
    public CompletableFuture<@Nullable Welcome> hello(String executor) {
      synchronized (RemoteExecutors.this) {
        if (closed || gone.contains(executor) || members.putIfAbsent(executor, this) != null) {
          return CompletableFuture.completedFuture(null);
        }
        if (credentials != null) {
          process.renewCredentials(credentials);
        }
      }
      var unused = connection.closed().thenAccept(cause -> disconnected(executor, cause));
      connection.serve(DriverPort.class, pool.portFor(executor), Dispatch.DIRECT);
      connection.serve(BroadcastPort.class, pool.broadcastPort(), Dispatch.DIRECT);
      return CompletableFuture.completedFuture(
          new Welcome(pool.settings(), pool.binder(), userClassPath));
    }

    @Override
    public void ready(ExecutorAddress address, int cores, long memoryBytes) {
      ExecutorInfo info =
          new ExecutorInfo(address, cores, memoryBytes, supervisor.logs(address.id()));
      String rack = pool.rackOf(address.host());
      synchronized (RemoteExecutors.this) {
        if (!equals(members.get(address.id()))) {
          return;
        }
        pool.added(info, rack, connection.proxy(ExecutorPort.class));
      }
      supervisor.joined(address.id());
    }

    @Override
    public void failing(String reason) {
      lastWords = reason;
    }
  }
}
