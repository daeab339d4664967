package bulti.ui.web;

import bulti.core.jvm.Threads;
import bulti.core.log.Log;
import bulti.core.message.ThreadStack;
import bulti.core.settings.CoreSettings;
import bulti.core.settings.Settings;
import bulti.core.transport.TransportSettings;
import bulti.driver.event.Event;
import bulti.driver.event.Listener;
import bulti.driver.remote.DriverAddress;
import bulti.driver.status.ApplicationStatus;
import bulti.ui.finding.Findings;
import bulti.ui.settings.UiSettings;
import java.io.IOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.util.List;
import java.util.function.Function;

/**
 * Holds the port of the web pages. Most applications end without a visitor, so the server behind it
 * is loaded when the first one connects.
 */
public final class WebPort implements Listener {
  private static final Log LOG = Log.of(WebPort.class);
  private static final int HIGHEST_PORT = 65535;

  private final ServerSocketChannel socket;
  private final String host;
  private final String address;
  private final ApplicationStatus status;
  private final Findings findings;
  private final Function<String, List<ThreadStack>> threads;
  private final boolean proxied;

  private WebPort(
      ServerSocketChannel socket,
      String host,
      ApplicationStatus status,
      Findings findings,
      Function<String, List<ThreadStack>> threads,
      boolean proxied)
      throws IOException {
    this.socket = socket;
    this.status = status;
    this.findings = findings;
    this.threads = threads;
    this.proxied = proxied;
    int port = ((InetSocketAddress) socket.getLocalAddress()).getPort();
    this.host = host.contains(":") ? "[" + host + "]" : host;
    address = "http://" + this.host + ":" + port;
  }

  /** Listens on the loopback address alone, unless the application runs on a cluster. */
  public static WebPort open(
      Settings settings,
      ApplicationStatus status,
      Findings findings,
      Function<String, List<ThreadStack>> threads)
      throws IOException {
    boolean proxied = !CoreSettings.isLocal(settings);
    String host = "localhost";
    InetAddress bound = InetAddress.getLoopbackAddress();
    if (proxied) {
      DriverAddress own = DriverAddress.of(settings, System.getenv());
      host = own.advertised();
      bound = InetAddress.getByName(own.bound());
    }
    WebPort port = new WebPort(bind(bound, settings), host, status, findings, threads, proxied);
    Threads.startDaemon("web-port", port::accept);
    return port;
  }

  /** A busy port is no reason to fail a job: the next ones are tried, and at last any. */
  private static ServerSocketChannel bind(InetAddress address, Settings settings)
      throws IOException {
    boolean inContainer = settings.get(CoreSettings.DEPLOY_MODE).equals("cluster");
    int first = inContainer && !settings.isSet(UiSettings.PORT) ? 0 : settings.get(UiSettings.PORT);
    if (first < 0 || first > HIGHEST_PORT) {
      throw new IllegalArgumentException(
          UiSettings.PORT.key() + " cannot be '" + first + "': a port is from 0 to 65535.");
    }
    ServerSocketChannel socket = ServerSocketChannel.open();
    try {
      for (int port = first; ; port++) {
        try {
          return socket.bind(new InetSocketAddress(address, port));
        } catch (BindException busy) {
          if (port == HIGHEST_PORT
              || port - first >= settings.get(TransportSettings.PORT_RETRIES)) {
            return socket.bind(new InetSocketAddress(address, 0));
          }
        }
      }
    } catch (IOException | RuntimeException e) {
      socket.close();
      throw e;
    }
  }

  private void accept() {
    WebServer server = null;
    try {
      while (true) {
        SocketChannel visitor = socket.accept();
        if (server == null) {
          server = new WebServer(new Router(status, findings, threads, host, proxied));
        }
        server.serve(visitor);
      }
    } catch (ClosedChannelException stopped) {
      // The application has ended.
    } catch (IOException e) {
      LOG.warn("The web pages at " + address + " are no longer served.", e);
      close();
    } finally {
      if (server != null) {
        server.close();
      }
    }
  }

  @Override
  public void on(Event event) {}

  public String address() {
    return address;
  }

  @Override
  public void close() {
    try {
      socket.close();
    } catch (IOException e) {
      LOG.warn("The port of " + address + " could not be closed.", e);
    }
  }
}
