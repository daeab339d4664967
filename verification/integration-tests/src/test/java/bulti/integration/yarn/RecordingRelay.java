package bulti.integration.yarn;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.FutureTask;

/** Passes the connections to one of the test's ports on to another, and records their bytes. */
final class RecordingRelay implements AutoCloseable {
  private final ServerSocket listener = new ServerSocket();
  private final List<Socket> sockets = new CopyOnWriteArrayList<>();
  private final List<ByteArrayOutputStream> streams = new CopyOnWriteArrayList<>();

  RecordingRelay(InetSocketAddress own, InetSocketAddress target) throws IOException {
    listener.bind(own);
    inBackground(
        () -> {
          while (true) {
            Socket client = listener.accept();
            inBackground(
                () -> {
                  try (client;
                      Socket server = new Socket(target.getAddress(), target.getPort())) {
                    sockets.addAll(List.of(client, server));
                    inBackground(() -> pass(client, server));
                    return pass(server, client);
                  }
                });
          }
        });
  }

  /** A port of loopback that was bound here and closed again, so nothing listens on it. */
  static int closedPort() throws IOException {
    try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return socket.getLocalPort();
    }
  }

  /** Each direction of each connection so far, a character for a byte. */
  List<String> heard() {
    return streams.stream().map(stream -> stream.toString(StandardCharsets.ISO_8859_1)).toList();
  }

  private static void inBackground(Callable<?> work) {
    Thread thread = new Thread(new FutureTask<>(work));
    thread.setDaemon(true);
    thread.start();
  }

  private Void pass(Socket from, Socket to) throws IOException {
    ByteArrayOutputStream stream = new ByteArrayOutputStream();
    streams.add(stream);
    byte[] buffer = new byte[16 << 10];
    try (to) {
      for (int count; (count = from.getInputStream().read(buffer)) > 0; ) {
        stream.write(buffer, 0, count);
        to.getOutputStream().write(buffer, 0, count);
      }
    }
    return null;
  }

  @Override
  public void close() throws IOException {
    listener.close();
    for (Socket socket : sockets) {
      socket.close();
    }
  }
}
