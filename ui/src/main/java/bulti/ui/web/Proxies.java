package bulti.ui.web;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.NetworkInterface;
import java.net.Socket;
import java.net.URI;
import java.net.URL;
import java.util.List;
import java.util.Optional;

/** Tells the cluster's web proxies from other visitors, by their address. */
final class Proxies {
  private static final int CONNECT_MILLIS = 1000;

  private Proxies() {}

  /** The first that takes a connection, or else the first. A standby sends visitors on itself. */
  static String live(List<String> proxies) {
    return proxies.size() == 1
        ? proxies.get(0)
        : proxies.stream().filter(Proxies::listens).findFirst().orElse(proxies.get(0));
  }

  private static boolean listens(String proxy) {
    try (Socket socket = new Socket()) {
      URL address = URI.create(proxy).toURL();
      int port = address.getPort() < 0 ? address.getDefaultPort() : address.getPort();
      socket.connect(new InetSocketAddress(address.getHost(), port), CONNECT_MILLIS);
      return true;
    } catch (IOException down) {
      return false;
    }
  }

  /** The one among {@code proxies} whose machine has this address. */
  static Optional<URI> at(InetAddress visitor, List<String> proxies) {
    return proxies.stream().map(URI::create).filter(proxy -> isAt(proxy, visitor)).findFirst();
  }

  private static boolean isAt(URI proxy, InetAddress visitor) {
    // The authority, because a URI has no host if the name holds an underscore.
    String host = proxy.getAuthority().replaceFirst(":[0-9]+$", "");
    try {
      for (InetAddress address : InetAddress.getAllByName(host)) {
        // A proxy on this machine connects from whichever of its addresses it connects to.
        if (address.equals(visitor) || (isOwn(address) && isOwn(visitor))) {
          return true;
        }
      }
      return false;
    } catch (IOException unknown) {
      return false;
    }
  }

  private static boolean isOwn(InetAddress address) throws IOException {
    return address.isAnyLocalAddress() || NetworkInterface.getByInetAddress(address) != null;
  }
}
