package bulti.core.transport;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;
import java.util.function.UnaryOperator;

/** Stands between one client and a door, and records what passes. */
final class Relay implements AutoCloseable {
  private final ServerSocket listener = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
  private final ByteArrayOutputStream heard = new ByteArrayOutputStream();

  Relay(Door door, UnaryOperator<byte[]> greeting) throws IOException {
    inBackground(
        () -> {
          try (Socket client = listener.accept();
              Socket server = door.socket()) {
            client
                .getOutputStream()
                .write(greeting.apply(server.getInputStream().readNBytes(Greeting.BYTES)));
            inBackground(() -> pass(client, server));
            return pass(server, client);
          }
        });
  }

  Endpoint endpoint() {
    return new Endpoint(Door.HOST, listener.getLocalPort());
  }

  String heard() {
    return heard.toString(StandardCharsets.ISO_8859_1);
  }

  private static void inBackground(Callable<?> work) {
    Thread thread = new Thread(new FutureTask<>(work));
    thread.setDaemon(true);
    thread.start();
  }

  private Void pass(Socket from, Socket to) throws IOException {
    byte[] buffer = new byte[4096];
    try (to) {
      for (int count; (count = from.getInputStream().read(buffer)) > 0; ) {
        heard.write(buffer, 0, count);
        to.getOutputStream().write(buffer, 0, count);
      }
    }
    return null;
  }

  @Override
  public void close() throws IOException {
    listener.close();
  }
}
