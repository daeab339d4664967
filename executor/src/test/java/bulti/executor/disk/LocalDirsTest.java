package bulti.executor.disk;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LocalDirsTest {
  @TempDir Path root;

  @Test
  void foldersArePrivateAndGoWithTheirFiles() throws IOException {
    LocalDirs scratch = LocalDirs.below(List.of(root));
    Files.writeString(scratch.newFile("spill"), "data");
    assertThat(Files.getPosixFilePermissions(scratch.folders().get(0)))
        .isEqualTo(PosixFilePermissions.fromString("rwx------"));
    scratch.close();
    assertThat(root).isEmptyDirectory();
  }

  @Test
  void aFolderThatFailedIsPassedOverWhileAnotherIsSound() throws IOException {
    Path notAFolder = Files.writeString(root.resolve("file"), "");
    try (LocalDirs scratch =
        LocalDirs.below(List.of(root.resolve("a"), notAFolder, root.resolve("b")))) {
      assertThat(scratch.markFailed(scratch.newFile("spill"))).isTrue();
      assertThat(List.of(scratch.nextFolder(), scratch.nextFolder()))
          .containsOnly(scratch.folders().get(1));
      assertThat(scratch.markFailed(scratch.newFile("spill"))).isFalse();
    }
  }
}
