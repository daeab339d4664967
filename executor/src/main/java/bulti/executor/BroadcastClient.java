package bulti.executor;

import bulti.core.message.BroadcastPort;
import bulti.core.message.ExecutorAddress;
import bulti.core.message.PeerPort;
import bulti.core.task.SharedValues;
import bulti.executor.broadcast.BlobCache;
import bulti.executor.broadcast.BroadcastCopies;
import bulti.executor.broadcast.FileCopies;
import bulti.executor.cache.BlockCache;
import bulti.executor.disk.LocalDirs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** An executor process's copies of what the driver shares. */
final class BroadcastClient implements SharedValues {
  final BlobCache blobs;
  final BroadcastCopies broadcasts;
  final FileCopies files;
  private final ClassLoader loader;

  BroadcastClient(
      ExecutorResources resources,
      BroadcastPort driver,
      Function<ExecutorAddress, PeerPort> peers,
      BlockCache cache)
      throws IOException {
    LocalDirs scratch = resources.scratch();
    // A container's working directory already holds the files that came with the application.
    Path folder =
        System.getenv("CONTAINER_ID") != null
            ? Path.of("").toAbsolutePath()
            : Files.createDirectory(scratch.newFile("files")).normalize();
    BroadcastRoom room = new BroadcastRoom(resources.budget(), cache);
    blobs = new BlobCache(resources.address(), driver, peers, scratch);
    broadcasts = new BroadcastCopies(driver, blobs, resources.codecs(), room);
    files = new FileCopies(folder, blobs, resources.classpath(), scratch);
    loader = resources.classpath().loader();
  }

  @Override
  public @Nullable Object broadcastValue(long id) {
    return broadcasts.value(id);
  }

  @Override
  public Path filesFolder() {
    return files.folder();
  }

  @Override
  public ClassLoader loader() {
    return loader;
  }
}
