package bulti.ui.web;

import java.io.IOException;
import java.net.InetAddress;
import java.net.NetworkInterface;
import java.net.URI;
import java.util.List;
import java.util.Optional;

/** Tells the cluster's web proxies from other visitors, by their address. */
final class Proxies {
  private Proxies() {}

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
