package bulti.core.transport;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * One connection to each peer that is asked for, made on first use and again after it has ended.
 */
public final class Peers {
  private record Peer(Connection connection, Map<Class<?>, Object> ports) {}

  private final Transport transport;
  private final Map<Endpoint, Peer> peers = new ConcurrentHashMap<>();

  public Peers(Transport transport) {
    this.transport = transport;
  }

  /** A port of the peer, good for one exchange: ask again for the next. */
  public <P> P port(Endpoint endpoint, Class<P> port) {
    Peer peer =
        peers.compute(
            endpoint,
            (key, known) ->
                known == null || known.connection().isClosed()
                    ? new Peer(
                        transport.connect(endpoint, connection -> {}), new ConcurrentHashMap<>())
                    : known);
    return port.cast(peer.ports().computeIfAbsent(port, peer.connection()::proxy));
  }
}
