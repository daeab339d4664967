package bulti.submit.resources;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import bulti.core.settings.Settings;
import bulti.submit.Jars;
import bulti.submit.options.SubmitException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MavenPackagesTest {
  @TempDir Path folder;

  @BeforeEach
  void publish() throws IOException {
    publish(
        "own",
        "top",
        dependency("example", "middle", "<scope>compile</scope>")
            + dependency("example", "checks", "<scope>test</scope>")
            + dependency("example", "host", "<scope>provided</scope>")
            + dependency("example", "extra", "<optional>true</optional>")
            + dependency("org.apache.spark", "spark-core_2.13", ""));
    publish("central", "middle", dependency("example", "bottom", "<scope>runtime</scope>"));
    publish("central", "bottom", "");
  }

  @Test
  void aPackageBringsWhatItNeedsAtRunTimeAndNoSpark() {
    assertThat(resolve("example:top:1", ""))
        .containsExactly("top-1.jar", "middle-1.jar", "bottom-1.jar");
  }

  @Test
  void sparksCoreIsLeftOutAlsoWhenItIsAskedFor() {
    assertThat(resolve("org.apache.spark:spark-core_2.13:1,example:bottom:1", ""))
        .containsExactly("bottom-1.jar");
  }

  @Test
  void anExclusionReachesAnyDepth() {
    assertThat(resolve("example:top:1", "example:bottom"))
        .containsExactly("top-1.jar", "middle-1.jar");
  }

  @Test
  void aMissingPackageIsNamed() {
    assertThatThrownBy(() -> resolve("example:gone:1", ""))
        .isInstanceOf(SubmitException.class)
        .hasMessageContaining("example:gone:jar:1");
  }

  private List<String> resolve(String packages, String excludes) {
    Settings settings =
        new Settings(
            Map.of(
                "spark.jars.packages",
                packages,
                "spark.jars.excludes",
                excludes,
                "spark.jars.repositories",
                folder.resolve("own").toString(),
                "spark.jars.ivy",
                folder.resolve("cache").toString()));
    Map<String, String> environment =
        Map.of("DEFAULT_ARTIFACT_REPOSITORY", folder.resolve("central").toUri().toString());
    return MavenPackages.resolve(settings, environment).stream()
        .map(jar -> jar.getFileName().toString())
        .toList();
  }

  private void publish(String repository, String name, String dependencies) throws IOException {
    Path home = folder.resolve(repository + "/example/" + name + "/1");
    Jars.write(home.resolve(name + "-1.jar"), null);
    Files.writeString(
        home.resolve(name + "-1.pom"),
        "<project><modelVersion>4.0.0</modelVersion>%s<dependencies>%s</dependencies></project>"
            .formatted(coordinates("example", name), dependencies));
  }

  private static String dependency(String group, String name, String more) {
    return "<dependency>" + coordinates(group, name) + more + "</dependency>";
  }

  private static String coordinates(String group, String name) {
    return "<groupId>%s</groupId><artifactId>%s</artifactId><version>1</version>"
        .formatted(group, name);
  }
}
