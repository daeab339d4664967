package bulti.ui.web;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;

/** Asks Linux which of this machine's accounts has made a connection. */
final class LocalAccounts {
  private static final List<Path> SOCKET_TABLES =
      List.of(Path.of("/proc/net/tcp"), Path.of("/proc/net/tcp6"));
  private static final int OWN_END = 1;
  private static final int FAR_END = 2;
  private static final int UID = 7;
  private static final int INODE = 9;

  private LocalAccounts() {}

  /** The account's name; none if the visitor is on another machine, or this is not Linux. */
  static Optional<String> of(InetSocketAddress visitor, InetSocketAddress server) {
    try {
      for (Path table : SOCKET_TABLES) {
        for (String row : Files.readAllLines(table)) {
          String[] columns = row.strip().split(" +");
          // A socket that no process holds any more is listed as root's, without an inode.
          if (is(columns[OWN_END], visitor)
              && is(columns[FAR_END], server)
              && !columns[INODE].equals("0")) {
            return Optional.of(nameOf(columns[UID]));
          }
        }
      }
      return Optional.empty();
    } catch (IOException noSuchTable) {
      return Optional.empty();
    }
  }

  /** A table has an address as 32-bit words in the machine's byte order, a colon and the port. */
  private static boolean is(String listed, InetSocketAddress end) throws UnknownHostException {
    if (!listed.endsWith(":" + HexFormat.of().withUpperCase().toHexDigits((short) end.getPort()))) {
      return false;
    }
    ByteBuffer address =
        ByteBuffer.allocate(listed.indexOf(':') / 2).order(ByteOrder.nativeOrder());
    for (int at = 0; address.hasRemaining(); at += 8) {
      address.putInt(HexFormat.fromHexDigits(listed, at, at + 8));
    }
    return InetAddress.getByAddress(address.array()).equals(end.getAddress());
  }

  /** An account without a name goes by its number. */
  private static String nameOf(String uid) throws IOException {
    if (Files.getAttribute(Path.of("/proc/self"), "unix:uid") instanceof Integer own
        && Integer.toUnsignedString(own).equals(uid)) {
      return System.getProperty("user.name");
    }
    Process id =
        new ProcessBuilder("id", "-nu", uid).redirectError(ProcessBuilder.Redirect.DISCARD).start();
    String name = new String(id.getInputStream().readAllBytes(), StandardCharsets.UTF_8).strip();
    return name.isEmpty() ? uid : name;
  }
}
