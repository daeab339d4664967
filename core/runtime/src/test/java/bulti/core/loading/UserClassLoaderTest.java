package bulti.core.loading;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class UserClassLoaderTest {
  private static final String MAIN = "public static void main(String[] a) throws Exception ";

  @TempDir static Path classes;
  private static UserClassLoader loader;

  @BeforeAll
  static void compileAnApplication() throws IOException {
    Map<String, String> bodies =
        new HashMap<>(
            Map.of(
                "io.netty.util.Version", "",
                "scala.Tuple2", "",
                "org.apache.spark.contributed.Helper", "",
                "org.apache.spark.sql.SparkSession", "public static void builder() {}",
                "job.UsesSql", MAIN + "{ org.apache.spark.sql.SparkSession.builder(); }",
                "job.Throws", MAIN + "{ throw new java.io.IOException(a[0]); }",
                "job.SeesItsLoader",
                    MAIN
                        + "{ throw new Exception(\"\" + (SeesItsLoader.class.getClassLoader()"
                        + " == Thread.currentThread().getContextClassLoader())); }",
                "job.InstanceMain", "public void main(String[] a) {}"));
    bodies.put(
        "org.apache.spark.streaming.Flow",
        "public static class Live extends Flow {} public static void print(Flow flow) {}");
    bodies.put(
        "job.Steps",
        """
        static String run(boolean live) {
          Runnable stream =
              () -> org.apache.spark.streaming.Flow.print(new org.apache.spark.streaming.Flow.Live());
          if (live) stream.run();
          return "ran";
        }""");
    bodies.put("job.Delegates", MAIN + "{ throw new Exception(Steps.run(a.length > 0)); }");
    List<String> arguments = new ArrayList<>(List.of("-proc:none", "-cp", classes.toString()));
    for (Map.Entry<String, String> body : bodies.entrySet()) {
      String name = body.getKey();
      int dot = name.lastIndexOf('.');
      Path file = classes.resolve(name.replace('.', '/') + ".java");
      Files.createDirectories(file.getParent());
      Files.writeString(
          file,
          "package %s; public class %s { %s }"
              .formatted(name.substring(0, dot), name.substring(dot + 1), body.getValue()));
      arguments.add(file.toString());
    }
    assertThat(
            ToolProvider.getSystemJavaCompiler()
                .run(null, null, null, arguments.toArray(String[]::new)))
        .isZero();
    Files.delete(classes.resolve("org/apache/spark/sql/SparkSession.class"));
    Files.delete(classes.resolve("org/apache/spark/streaming/Flow.class"));
    Files.delete(classes.resolve("org/apache/spark/streaming/Flow$Live.class"));
    loader = new UserClassLoader(List.of(url()), UserClassLoaderTest.class.getClassLoader());
  }

  @AfterAll
  static void close() throws IOException {
    loader.close();
  }

  @Test
  void theUsersVersionOfALibraryWins() throws Exception {
    assertThat(loader.loadClass("io.netty.util.Version").getClassLoader()).isSameAs(loader);
    String resource = "io/netty/util/Version.class";
    assertThat(loader.getResource(resource).getProtocol()).isEqualTo("file");
    assertThat(Collections.list(loader.getResources(resource)))
        .extracting(URL::getProtocol)
        .containsExactly("file", "jar");
  }

  @Test
  void aProvidedLibraryIsBultis() throws Exception {
    assertThat(loader.loadClass("io.netty.buffer.ByteBuf")).isSameAs(io.netty.buffer.ByteBuf.class);
  }

  @Test
  void aSharedClassIsBultisEvenWhenBundled() throws Exception {
    assertThat(loader.loadClass("scala.Tuple2")).isSameAs(scala.Tuple2.class);
    assertThat(loader.getResource("scala/Tuple2.class").getProtocol()).isEqualTo("jar");
  }

  @Test
  void aSharedNameThatBultiLacksFallsBackToTheUsersJars() throws Exception {
    assertThat(loader.loadClass("org.apache.spark.contributed.Helper").getClassLoader())
        .isSameAs(loader);
  }

  @Test
  void anAddedJarIsSearched() throws Exception {
    try (UserClassLoader empty = new UserClassLoader(List.of(), getClass().getClassLoader())) {
      assertThatThrownBy(() -> empty.loadClass("job.Throws"))
          .isInstanceOf(ClassNotFoundException.class);
      empty.add(url());
      assertThat(empty.loadClass("job.Throws").getClassLoader()).isSameAs(empty);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "org.apache.spark.sql.Dataset, Spark SQL",
    "org.apache.spark.streaming.Duration, Spark Streaming",
    "org.apache.spark.mllib.linalg.Vector, MLlib",
    "org.apache.spark.sql.streaming.Trigger, Structured Streaming",
    "org.apache.spark.storage.BlockManager, part of Spark",
    "org.apache.spark.graphx.Graph, --packages org.apache.spark:spark-graphx_2.13",
    "org.json4s.Formats, --packages org.json4s:",
    "scala.collection.mutable.WrappedArray, for Scala 2.13"
  })
  void aProbeForAMissingFeatureGetsClassNotFoundWithASentence(String name, String feature) {
    assertThatThrownBy(() -> Class.forName(name, false, loader))
        .isInstanceOf(ClassNotFoundException.class)
        .hasMessageContainingAll(name, feature);
  }

  @Test
  void aMainThatUsesSqlIsToldThatBultiLacksIt() {
    assertThatThrownBy(() -> UserMain.find("job.UsesSql", loader).run(List.of()))
        .isInstanceOf(NoClassDefFoundError.class)
        .hasMessageStartingWith("org.apache.spark.sql.SparkSession belongs to a part of Spark SQL")
        .satisfies(e -> assertThat(e.getStackTrace()[0].getClassName()).isEqualTo("job.UsesSql"));
  }

  @Test
  void aTypeThatOnlyTheVerifierNeedsFailsOnlyTheLambdaThatUsesIt() throws Exception {
    UserMain main = UserMain.find("job.Delegates", loader);

    assertThatThrownBy(() -> main.run(List.of())).hasMessage("ran");
    assertThatThrownBy(() -> main.run(List.of("live")))
        .isInstanceOf(NoClassDefFoundError.class)
        .hasMessageContaining("belongs to Spark Streaming");
  }

  @Test
  void otherLinkageErrorsAreLeftAlone() {
    for (LinkageError error :
        List.of(
            new NoClassDefFoundError("com/example/Gone"),
            new NoClassDefFoundError("Could not initialize class org.apache.spark.SparkConf"),
            new NoSuchMethodError("'org.apache.spark.SparkConf com.example.Jobs.conf()'"))) {
      assertThat(LinkageErrors.explain(error, loader)).isSameAs(error);
    }
  }

  @Test
  void whatMainThrowsComesUnwrapped() {
    assertThatThrownBy(() -> UserMain.find("job.Throws", loader).run(List.of("no input")))
        .isExactlyInstanceOf(IOException.class)
        .hasMessage("no input");
  }

  @Test
  void mainRunsWithItsLoaderAsTheContextLoader() {
    ClassLoader before = Thread.currentThread().getContextClassLoader();
    assertThatThrownBy(() -> UserMain.find("job.SeesItsLoader", loader).run(List.of()))
        .hasMessage("true");
    assertThat(Thread.currentThread().getContextClassLoader()).isSameAs(before);
  }

  @ParameterizedTest
  @ValueSource(strings = {"job.InstanceMain", "io.netty.util.Version"})
  void aClassWithoutAStaticMainIsNamed(String name) {
    assertThatThrownBy(() -> UserMain.find(name, loader))
        .isInstanceOf(NoSuchMethodException.class)
        .hasMessageContaining(name);
  }

  private static URL url() throws IOException {
    return classes.toUri().toURL();
  }
}
