package bulti.executor;

import bulti.core.codec.CodecProvider;
import bulti.core.loading.AddedJars;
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
import org.jspecify.annotations.Nullable;

/** An executor process's copies of what the driver shares. */
final class Copies implements SharedValues {
  final ParcelCopies parcels;
  final BroadcastCopies broadcasts;
  final FileCopies files;
  private final ClassLoader loader;

  Copies(
      BlockCache.Neighbours neighbours,
      SharePort driver,
      Scratch scratch,
      AddedJars classpath,
      CodecProvider codecs,
      BroadcastCopies.Room room)
      throws IOException {
    // A container's working directory already holds the files that came with the application.
    Path folder =
        System.getenv("CONTAINER_ID") != null
            ? Path.of("").toAbsolutePath()
            : Files.createDirectory(scratch.newFile("files")).normalize();
    parcels = new ParcelCopies(neighbours.self(), driver, neighbours.peers(), scratch);
    broadcasts = new BroadcastCopies(driver, parcels, codecs, room);
    files = new FileCopies(folder, parcels, classpath, scratch);
    loader = classpath.loader();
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
