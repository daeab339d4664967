package bulti.python.wire;

import java.io.Closeable;
import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.concurrent.ThreadLocalRandom;

/** A listening Unix socket, in a folder that only this user can enter. */
public final class PrivateSocket implements Closeable {
  /** A socket's whole name may have about a hundred bytes, which a container's folder has alone. */
  private static final int LONGEST_PARENT = 60;

  private final Path path;
  private final ServerSocketChannel server;

  /** Listens at a path whose private folder the caller has made. Closing removes both. */
  public PrivateSocket(Path path) throws IOException {
    this.path = path;
    server = ServerSocketChannel.open(StandardProtocolFamily.UNIX);
    try {
      server.bind(UnixDomainSocketAddress.of(path));
    } catch (IOException e) {
      close();
      throw e;
    }
  }

  public static PrivateSocket open() throws IOException {
    String parent = Path.of(System.getProperty("java.io.tmpdir")).toAbsolutePath().toString();
    return new PrivateSocket(
        newFolder(Path.of(parent.length() > LONGEST_PARENT ? "/tmp" : parent)).resolve("socket"));
  }

  /** Creation fails if the name is taken, so it needs no SecureRandom, which is slow to load. */
  public static Path newFolder(Path parent) throws IOException {
    String name = Long.toUnsignedString(ThreadLocalRandom.current().nextLong(), 36);
    return Files.createDirectory(
        parent.resolve("bulti-python-" + name),
        PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
  }

  public Path path() {
    return path;
  }

  public PythonChannel accept() throws IOException {
    return new PythonChannel(server.accept());
  }

  /** Connections that were accepted go on. */
  @Override
  public synchronized void close() {
    try {
      server.close();
      Files.deleteIfExists(path);
      Files.deleteIfExists(path.getParent());
    } catch (IOException e) {
      // What is left is an empty folder among the temporary files.
    }
  }
}
