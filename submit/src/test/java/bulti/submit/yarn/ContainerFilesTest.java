package bulti.submit.yarn;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import bulti.core.settings.Settings;
import java.io.IOException;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ContainerFilesTest {
  @Test
  void jarsOfOneNameAreBothOnTheClassPathAndOneNamedTwiceOnce() throws IOException {
    ContainerFiles containerFiles =
        new ContainerFiles(
            new Settings(
                Map.of(
                    "spark.yarn.dist.jars",
                    "file:/b/app.jar,hdfs://n/a/app.jar,local:/opt/x.jar,file:/c/$x.jar",
                    "spark.yarn.dist.files",
                    "hdfs://n/a/app.jar")),
            Optional.of("hdfs://n/a/app.jar"));

    assertThat(containerFiles.userClassPath())
        .containsExactly("app.jar", "_app.jar", "/opt/x.jar", "_x.jar");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "files | file:/a/x.txt,file:/b/x.txt | would both be 'x.txt'",
        "files | /a/x.txt#`id` | cannot give a container a file named",
        "files | /a/x.txt#../up | cannot give a container a file named",
        "archives | file:/a/x.rar | cannot unpack",
      })
  void whatYarnWouldGetWrongIsRefused(String kind, String list, String message) {
    assertThatThrownBy(
            () ->
                new ContainerFiles(
                    new Settings(Map.of("spark.yarn.dist." + kind, list)), Optional.empty()))
        .hasMessageContaining(message);
  }

  @Test
  void plainPathWithSpacesKeepsItsAlias() {
    URI uri = ContainerFiles.uri("/a b/c.txt#d e");

    assertThat(List.of(uri.getScheme(), uri.getPath(), uri.getFragment()))
        .containsExactly("file", "/a b/c.txt", "d e");
  }
}
