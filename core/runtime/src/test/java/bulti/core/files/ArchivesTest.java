package bulti.core.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.commons.compress.archivers.tar.TarConstants;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ArchivesTest {
  @TempDir Path folder;

  @Test
  void folderComesBackWithItsFilesAndWhatCanBeRun() throws IOException {
    Path tree = Files.createDirectories(folder.resolve("tree/bin")).getParent();
    assertThat(Files.writeString(tree.resolve("bin/run"), "echo").toFile().setExecutable(true))
        .isTrue();
    Files.writeString(tree.resolve("n".repeat(150)), "long");
    Archives.pack(tree, folder.resolve("plain"));
    try (OutputStream out =
        new GZIPOutputStream(Files.newOutputStream(folder.resolve("gzipped")))) {
      Files.copy(folder.resolve("plain"), out);
    }
    for (String archive : List.of("plain", "gzipped")) {
      Path copy = folder.resolve(archive + "-copy");
      Archives.unpack(folder.resolve(archive), copy);
      assertThat(copy.resolve("bin/run")).hasContent("echo").isExecutable();
      assertThat(copy.resolve("n".repeat(150))).hasContent("long");
    }
  }

  @Test
  void entryOutsideTheFolderIsRefused() throws IOException {
    try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(folder.resolve("zip")))) {
      zip.putNextEntry(new ZipEntry("../outside"));
    }
    assertThatThrownBy(() -> Archives.unpack(folder.resolve("zip"), folder.resolve("copy")))
        .hasMessageContaining("../outside lies outside");
    assertThat(folder.resolve("outside")).doesNotExist();
  }

  @Test
  void nothingIsWrittenThroughALink() throws IOException {
    Path outside = Files.createDirectory(folder.resolve("outside"));
    try (TarArchiveOutputStream tar =
        new TarArchiveOutputStream(Files.newOutputStream(folder.resolve("tar")))) {
      TarArchiveEntry link = new TarArchiveEntry("door", TarConstants.LF_SYMLINK);
      link.setLinkName(outside.toString());
      for (TarArchiveEntry entry : List.of(link, new TarArchiveEntry("door/file"))) {
        tar.putArchiveEntry(entry);
        tar.closeArchiveEntry();
      }
    }
    assertThatThrownBy(() -> Archives.unpack(folder.resolve("tar"), folder.resolve("copy")))
        .isInstanceOf(IOException.class);
    assertThat(outside).isEmptyDirectory();
  }

  @Test
  void fileThatIsNoArchiveIsRefused() throws IOException {
    Path text = Files.writeString(folder.resolve("notes.zip"), "just some words");
    assertThatThrownBy(() -> Archives.unpack(text, folder.resolve("copy")))
        .isInstanceOf(IOException.class);
  }
}
