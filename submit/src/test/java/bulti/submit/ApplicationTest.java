package bulti.submit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import bulti.submit.options.CommandLine;
import bulti.submit.options.SettingSources;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.Properties;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ApplicationTest {
  @TempDir Path folder;
  private Path jar;

  @BeforeEach
  void writeJars() throws IOException {
    jar = Jars.write(folder.resolve("my app.jar"), "com.example.Job");
    Jars.write(folder.resolve("lib/a.jar"), null);
    Jars.write(folder.resolve("lib/b.jar"), null);
  }

  @Test
  void everythingAfterTheJarIsTheApplications() {
    Application application = find("@/my app.jar", "--master", "yarn", "");
    assertThat(application.mainClass()).isEqualTo("com.example.Job");
    assertThat(application.arguments()).containsExactly("--master", "yarn", "");
    assertThat(application.settings().values())
        .containsEntry("spark.master", "local[*]")
        .containsEntry("spark.app.name", "com.example.Job");
  }

  @Test
  void theApplicationsJarLeadsAndEachJarComesOnce() {
    Application application =
        find("--jars", "@/lib/*.jar,file:@/lib/a.jar,@/my app.jar", "@/my app.jar");
    assertThat(application.classPath())
        .containsExactly(jar, folder.resolve("lib/a.jar"), folder.resolve("lib/b.jar"));
    assertThat(application.settings().values())
        .containsEntry("spark.jars", at("file:@/my%20app.jar,file:@/lib/a.jar,file:@/lib/b.jar"));
  }

  @Test
  void yarnHandsOutTheResourcesInClientMode() {
    Map<String, String> settings =
        find(
                "--master=yarn",
                "--files=@/lib/a.jar#table",
                "--conf=spark.yarn.dist.files=@/lib/b.jar",
                "@/my app.jar")
            .settings()
            .values();
    assertThat(settings)
        .containsEntry("spark.yarn.dist.jars", at("file:@/my%20app.jar"))
        .containsEntry("spark.yarn.dist.files", at("file:@/lib/a.jar#table,file:@/lib/b.jar"))
        .doesNotContainKeys("spark.jars", "spark.files");
  }

  @Test
  void aJarThatOnlyTheNodesHaveSuitsClusterMode() {
    Application application =
        find("--master=yarn", "--deploy-mode=cluster", "--class=A", "local:///opt/jobs/a.jar");
    assertThat(application.primaryJar()).isEqualTo("local:/opt/jobs/a.jar");
    assertThat(application.classPath()).isEmpty();
  }

  @Test
  void aJarOnTheWebIsDownloadedAndAMissingOneNamed() throws IOException {
    HttpServer server =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext(
        "/job.jar",
        exchange -> {
          try (exchange) {
            exchange.sendResponseHeaders(200, Files.size(jar));
            Files.copy(jar, exchange.getResponseBody());
          }
        });
    server.start();
    try {
      String address = "http://127.0.0.1:" + server.getAddress().getPort();
      Application application = find(address + "/job.jar?build=7");
      assertThat(application.mainClass()).isEqualTo("com.example.Job");
      assertThat(application.classPath().get(0)).hasFileName("job.jar").hasSameBinaryContentAs(jar);
      assertThatThrownBy(() -> find(address + "/gone.jar"))
          .hasMessageContaining("gone.jar cannot be downloaded");
    } finally {
      server.stop(0);
    }
  }

  @Test
  void verboseHidesSecrets() {
    String text =
        find(
                "--conf=spark.hadoop.fs.s3a.secret.key=hunter1",
                "--driver-java-options=-Dpassword=hunter2",
                "--repositories=https://me:hunter3@repository.example",
                "--conf=spark.hadoop.fs.azure.account.key.store=hunter4",
                "--conf=spark.redaction.regex=pin",
                "--conf=spark.card.pin=hunter5",
                "--queue=nightly",
                "@/my app.jar")
            .describe();
    assertThat(text).contains("spark.yarn.queue=nightly", "secret.key").doesNotContain("hunter");
  }

  private Application find(String... words) {
    CommandLine line = CommandLine.parse(Arrays.stream(words).map(this::at).toList());
    return Application.find(
        line, SettingSources.merge(line, Map.of(), new Properties()).settings(), Map.of());
  }

  private String at(String text) {
    return text.replaceAll("@(?=/)", folder.toString());
  }
}
