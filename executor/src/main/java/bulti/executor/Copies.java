package bulti.executor;

import bulti.core.message.ExecutorAddress;
import bulti.core.message.PeerPort;
import bulti.core.message.SharePort;
import bulti.core.task.SharedValues;
import bulti.executor.cache.BlockCache;
import bulti.executor.disk.Scratch;
import bulti.executor.share.BroadcastCopies;
import bulti.executor.share.FileCopies;
import bulti.executor.share.ParcelCopies;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** An executor process's copies of what the driver shares. */
final class Copies implements SharedValues {
  final ParcelCopies parcels;
  final BroadcastCopies broadcasts;
  final FileCopies files;
  private final ClassLoader loader;

  Copies(
      Premises premises,
      SharePort driver,
      Function<ExecutorAddress, PeerPort> peers,
      BlockCache cache)
      throws IOException {
    Scratch scratch = premises.scratch();
    // A container's working directory already holds the files that came with the application.
    Path folder =
        System.getenv("CONTAINER_ID") != null
            ? Path.of("").toAbsolutePath()
            : Files.createDirectory(scratch.newFile("files")).normalize();
    BroadcastRoom room = new BroadcastRoom(premises.budget(), cache);
    parcels = new ParcelCopies(premises.address(), driver, peers, scratch);
    broadcasts = new BroadcastCopies(driver, parcels, premises.codecs(), room);
    files = new FileCopies(folder, parcels, premises.classpath(), scratch);
    loader = premises.classpath().loader();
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
