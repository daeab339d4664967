package bulti.core.transport;

import bulti.core.log.Log;
import bulti.core.settings.Settings;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.buffer.ByteBufAllocator;
import io.netty.buffer.PooledByteBufAllocator;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.nio.NioEventLoopGroup;
import io.netty.channel.socket.SocketChannel;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.channel.socket.nio.NioSocketChannel;
import io.netty.util.concurrent.DefaultThreadFactory;
import io.netty.util.internal.logging.InternalLoggerFactory;
import io.netty.util.internal.logging.JdkLoggerFactory;
import java.io.IOException;
import java.net.BindException;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/**
 * The servers and connections of one process, and the threads behind them. A server's settings
 * decide whether its connections use TLS and how long they bear silence.
 */
public final class Transport implements AutoCloseable {
  static {
    // Left to itself Netty starts Log4j, which takes longer than all the rest of an executor's
    // start.
    InternalLoggerFactory.setDefaultFactory(JdkLoggerFactory.INSTANCE);
  }

  private static final int THREADS =
      Math.min(4, (Runtime.getRuntime().availableProcessors() + 3) / 4);

  /**
   * Messages wait on the heap, so each thread needs few buffers: it takes them in chunks of 1 MiB.
   */
  private static final ByteBufAllocator BUFFERS =
      new PooledByteBufAllocator(true, THREADS, THREADS, 8192, 7, 32, 8, false);

  /** How many replies made of bytes the process holds at a time. */
  private static final int BULK_CALLS = 6;

  private static final Duration LAST_WRITES = Duration.ofSeconds(2);

  private final Secret secret;
  private final EventLoopGroup loops;
  private final ExecutorService workers;
  private final ConcurrencyLimiter bulk;
  private final Set<Connection> connections = ConcurrentHashMap.newKeySet();
  private volatile Settings settings;

  public Transport(Settings settings, Secret secret) {
    this.settings = settings;
    this.secret = secret;
    this.loops = new NioEventLoopGroup(THREADS, new DefaultThreadFactory("bulti-network", true));
    this.workers =
        new ThreadPoolExecutor(
            0,
            Integer.MAX_VALUE,
            30,
            TimeUnit.SECONDS,
            new SynchronousQueue<>(),
            new DefaultThreadFactory("bulti-call", true),
            new ThreadPoolExecutor.DiscardPolicy());
    this.bulk = new ConcurrencyLimiter(BULK_CALLS, workers);
  }

  /** Goes by other settings for the servers and connections that are made from now on. */
  public void adopt(Settings newer) {
    settings = newer;
  }

  /**
   * Listens until this transport is closed.
   *
   * @param port the first port to try, or 0 for any
   * @param setUp says what a peer is served, once it has proved the secret. It must not block.
   */
  public Endpoint listen(String host, int port, Consumer<Connection> setUp) throws IOException {
    Settings own = settings;
    Liveness serverLiveness = Liveness.of(own);
    Tls tls = TransportSettings.encrypted(own) ? new Tls() : null;
    ServerBootstrap server =
        new ServerBootstrap()
            .group(loops)
            .channel(NioServerSocketChannel.class)
            .childOption(ChannelOption.ALLOCATOR, BUFFERS)
            .childHandler(
                new ChannelInitializer<SocketChannel>() {
                  @Override
                  protected void initChannel(SocketChannel channel) {
                    InetSocketAddress from = channel.remoteAddress();
                    Connection connection =
                        open(
                            channel,
                            new Endpoint(from.getHostString(), from.getPort()),
                            serverLiveness);
                    var unused =
                        connection.link().proved().thenRun(() -> prepare(connection, setUp));
                    channel
                        .pipeline()
                        .addLast(
                            new Handshake.Server(secret, serverLiveness, tls), connection.link());
                  }
                });
    int last = port == 0 ? 0 : Math.min(0xFFFF, port + own.get(TransportSettings.PORT_RETRIES));
    for (int next = port; ; next++) {
      ChannelFuture bound = server.bind(new InetSocketAddress(host, next)).awaitUninterruptibly();
      if (bound.isSuccess()) {
        return new Endpoint(host, ((InetSocketAddress) bound.channel().localAddress()).getPort());
      }
      if (next >= last || !(bound.cause() instanceof BindException)) {
        String ports = port == 0 ? "any port" : "ports " + port + " to " + next;
        throw new IOException(
            "Cannot listen on " + host + " at " + ports + ": " + bound.cause(), bound.cause());
      }
    }
  }

  /**
   * Starts to connect. A failure shows in {@link Connection#ready} and in the calls made.
   *
   * @param setUp says what the peer is served, before it can call
   */
  public Connection connect(Endpoint peer, Consumer<Connection> setUp) {
    InetSocketAddress address = new InetSocketAddress(peer.host(), peer.port());
    Channel channel = new NioSocketChannel();
    // The link times the connecting, as a part of the handshake.
    channel.config().setAllocator(BUFFERS).setConnectTimeoutMillis(0);
    ChannelFuture registered = loops.register(channel);
    Connection connection = open(channel, peer, Liveness.of(settings));
    setUp.accept(connection);
    channel.pipeline().addLast(new Handshake.Client(secret), connection.link());
    var unused =
        (registered.cause() == null ? channel.connect(address) : registered)
            .addListener(
                attempt -> {
                  if (!attempt.isSuccess()) {
                    connection
                        .link()
                        .abort(
                            new IOException(
                                "Cannot connect to " + peer + ": " + attempt.cause(),
                                attempt.cause()));
                  }
                });
    return connection;
  }

  private Connection open(Channel channel, Endpoint peer, Liveness initial) {
    Connection connection = new Connection(channel, peer.toString(), initial, workers, bulk);
    connections.add(connection);
    var unused = connection.closed().thenRun(() -> connections.remove(connection));
    return connection;
  }

  private static void prepare(Connection connection, Consumer<Connection> setUp) {
    try {
      setUp.accept(connection);
    } catch (RuntimeException e) {
      connection.abort(e.toString());
      Log.of(Transport.class).error("Could not serve " + connection, e);
    }
  }

  /** Gives what was sent a moment to leave, then ends every connection, server and thread. */
  @Override
  public void close() {
    List<CompletableFuture<?>> closing = new ArrayList<>();
    for (Connection connection : connections) {
      connection.close();
      if (!connection.link().isOwnThread()) {
        closing.add(connection.closed());
      }
    }
    CompletableFuture.allOf(closing.toArray(new CompletableFuture<?>[0]))
        .completeOnTimeout(null, LAST_WRITES.toMillis(), TimeUnit.MILLISECONDS)
        .join();
    var unused = loops.shutdownGracefully(0, 0, TimeUnit.SECONDS);
    workers.shutdown();
  }
}
