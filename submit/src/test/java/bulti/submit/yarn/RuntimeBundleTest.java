package bulti.submit.yarn;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RuntimeBundleTest {
  @TempDir Path folder;

  @Test
  void nameFollowsContentAndNotPlaceOrTime() throws IOException {
    String first = nameOf("one", "content");

    assertThat(nameOf("two", "content")).isEqualTo(first);
    assertThat(nameOf("three", "Content")).isNotEqualTo(first);
  }

  private String nameOf(String place, String content) throws IOException {
    Path jar =
        Files.writeString(Files.createDirectory(folder.resolve(place)).resolve("a.jar"), content);
    return RuntimeBundle.of(List.of(jar)).name();
  }
}
