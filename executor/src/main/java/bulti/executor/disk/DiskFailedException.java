package bulti.executor.disk;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;

/** A scratch file could not be written. */
public final class DiskFailedException extends UncheckedIOException {
  private static final long serialVersionUID = 1;

  private final boolean anotherIsSound;

  /** Takes the file's folder out of use. */
  public DiskFailedException(LocalDirs scratch, Path file, IOException cause) {
    super("The local disk is full or failing: could not write " + file + ": " + cause, cause);
    this.anotherIsSound = scratch.markFailed(file);
  }

  /** Whether the attempt would fare better if it ran again. */
  public boolean anotherIsSound() {
    return anotherIsSound;
  }
}
