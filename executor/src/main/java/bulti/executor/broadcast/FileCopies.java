package bulti.executor.broadcast;

import bulti.core.files.Archives;
import bulti.core.loading.AddedJars;
import bulti.core.message.AddedFile;
import bulti.executor.disk.LocalDirs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/** The added files of an executor process. The first task after an addition fetches it. */
public final class FileCopies {
  private final Path folder;
  private final BlobCache blobs;
  private final AddedJars classpath;
  private final LocalDirs scratch;
  private final Queue<AddedFile> waiting = new ConcurrentLinkedQueue<>();

  public FileCopies(Path folder, BlobCache blobs, AddedJars classpath, LocalDirs scratch) {
    this.folder = folder;
    this.blobs = blobs;
    this.classpath = classpath;
    this.scratch = scratch;
  }

  public Path folder() {
    return folder;
  }

  public void expect(AddedFile file) {
    waiting.add(file);
  }

  /** Returns once all expected files are in place. After a failure, the next call tries again. */
  public void fetchExpected() throws IOException {
    if (waiting.isEmpty()) {
      return;
    }
    synchronized (this) {
      for (AddedFile file = waiting.peek(); file != null; file = waiting.peek()) {
        install(file);
        waiting.remove();
      }
    }
  }

  private void install(AddedFile file) throws IOException {
    Path target = folder.resolve(file.name()).normalize();
    if (!folder.equals(target.getParent())) {
      throw new IOException(file.name() + " is not a file's name.");
    }
    Path content = blobs.fetchFile(file.content());
    switch (file.kind()) {
      case JAR -> classpath.add(content);
      case FILE ->
          Files.copy(content, target, StandardCopyOption.REPLACE_EXISTING)
              .toFile()
              .setExecutable(true);
      case FOLDER -> {
        Path unpacked = scratch.newFile("unpacked");
        Archives.unpack(content, unpacked);
        Files.deleteIfExists(target);
        Files.createSymbolicLink(target, unpacked);
      }
    }
  }
}
