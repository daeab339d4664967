package bulti.core.transport;

import static org.assertj.core.api.Assertions.assertThat;

import bulti.core.settings.Settings;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Consumer;

/** A server on loopback for one test, and clients of it. */
final class Door implements AutoCloseable {
  static final String HOST = InetAddress.getLoopbackAddress().getHostAddress();

  final Secret secret = Secret.generate();
  final BlockingQueue<Connection> accepted = new LinkedBlockingQueue<>();
  final Endpoint endpoint;
  private final List<Transport> transports = new ArrayList<>();

  Door(Map<String, String> settings, Consumer<Connection> setUp) throws IOException {
    Transport server = new Transport(new Settings(settings), secret);
    transports.add(server);
    endpoint = server.listen(HOST, 0, setUp.andThen(accepted::add));
  }

  Transport client(Settings settings, Secret with) {
    Transport client = new Transport(settings, with);
    transports.add(client);
    return client;
  }

  Connection connect() {
    return connect(endpoint, secret);
  }

  Connection connect(Endpoint to, Secret with) {
    return client(Settings.DEFAULTS, with).connect(to, connection -> {});
  }

  Socket socket() throws IOException {
    return new Socket(endpoint.host(), endpoint.port());
  }

  /** A plain socket that has been through the handshake. */
  Socket provedSocket() throws IOException {
    Socket socket = socket();
    byte[] greeting = socket.getInputStream().readNBytes(Greeting.BYTES);
    byte[] challenge = Secret.challenge();
    socket.getOutputStream().write(challenge);
    socket.getOutputStream().write(secret.prove("client", greeting, challenge));
    assertThat(socket.getInputStream().readNBytes(Secret.BYTES))
        .isEqualTo(secret.prove("server", greeting, challenge));
    return socket;
  }

  @Override
  public void close() {
    transports.forEach(Transport::close);
  }
}
