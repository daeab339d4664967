package bulti.integration.submit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import bulti.core.loading.UserClassLoader;
import bulti.core.loading.UserMain;
import bulti.integration.harness.Run;
import bulti.integration.harness.Submit;
import bulti.submit.check.JarCheck;
import bulti.submit.options.SubmitException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Jars as they come from Spark: built against parts that Bulti lacks, merged, or nested. */
class MovedJarsTest {
  private static final String MAIN = " public static void main(String[] a) throws Exception ";
  private static final String STREAM = "org.apache.spark.streaming.Time";

  /** Each type's source, without its package. Only those of job and library are packed. */
  private static final Map<String, String> SOURCES =
      Map.of(
          STREAM,
          "public class Time { public long millis() { return 0; } }",
          "org.json4s.Formats",
          "public interface Formats {}",
          "org.apache.spark.util.StatCounter",
          "public class StatCounter { public static Object NONE; public void skew(int[] of) {} }",
          "library.Twice",
          "public class Twice { public static int of(int n) { return 2 * n; } }",
          "job.Later",
          "public class Later extends " + STREAM + " { org.json4s.Formats formats; }",
          "job.Reflects",
          "public class Reflects {" + MAIN + "{ Class.forName(\"job.Later\"); } }",
          "job.Members",
          """
          import org.apache.spark.util.StatCounter;
          public class Members { %s {
            if (a.length > 0) { Object none = StatCounter.NONE; }
            new StatCounter().skew(null);
          } }"""
              .formatted(MAIN),
          "job.Plain",
          "public class Plain {"
              + MAIN
              + "{ new org.apache.spark.SparkConf().set(\"a\", \"b\"); } }",
          "job.Nightly",
          """
          import org.apache.spark.api.java.*;
          import org.apache.spark.api.java.function.Function;
          import org.apache.spark.streaming.Time;
          public class Nightly { %s {
            try (JavaSparkContext sc = new JavaSparkContext(new org.apache.spark.SparkConf())) {
              JavaRDD<Integer> numbers = sc.parallelize(java.util.List.of(1, 2));
              if (a.length > 0) {
                Function<Time, Long> never = time -> time.millis();
                Function<Later, String> neither = later -> "";
              }
              System.out.println(numbers.map(n -> library.Twice.of(n)).collect());
              numbers.map(n -> new Time().millis()).count();
            }
          } }"""
              .formatted(MAIN));

  @TempDir static Path home;
  private static Path jar;

  @BeforeAll
  static void compile() throws IOException {
    List<String> arguments =
        new ArrayList<>(List.of("-proc:none", "-cp", System.getProperty("java.class.path")));
    for (Map.Entry<String, String> source : SOURCES.entrySet()) {
      String name = source.getKey();
      Path file = home.resolve(name.replace('.', '/') + ".java");
      Files.createDirectories(file.getParent());
      Files.writeString(
          file, "package " + name.substring(0, name.lastIndexOf('.')) + ";" + source.getValue());
      arguments.add(file.toString());
    }
    assertThat(
            ToolProvider.getSystemJavaCompiler()
                .run(null, null, null, arguments.toArray(String[]::new)))
        .isZero();
    jar = pack("app.jar", classesOf("job", ""));
  }

  @Test
  void theCheckListsEachMissingClassMemberAndLibraryWithItsUser() throws Exception {
    try (Run run = Submit.plain().flags("--check", jar).start()) {
      assertThat(run.exitCode()).isOne();
      assertThat(run.stdout())
          .containsSubsequence(
              "From Spark Streaming, which Bulti lacks",
              STREAM + ", used by job.Later, job.Nightly\n",
              "--packages org.json4s:",
              "org.json4s.Formats, used by job.Later\n",
              "org.apache.spark.util.StatCounter.NONE, used by job.Members\n",
              "org.apache.spark.util.StatCounter.skew(int[]), used by job.Members\n");
      assertThat(run.stderr()).contains("Bulti lacks 4 of the classes and members");
    }
  }

  @Test
  void withAMainClassOnlyWhatThatOrASettingReachesCounts() throws IOException {
    assertThat(JarCheck.run(List.of(jar), "job.Plain", List.of("job.Gone")).size()).isZero();
    assertThat(JarCheck.run(List.of(jar), "job.Plain", List.of("a, job.Later")).size())
        .isEqualTo(2);
    assertThat(JarCheck.run(List.of(jar), "job.Reflects", List.of()).toString()).contains(STREAM);
  }

  @Test
  void aMissingMemberIsNamedInOneSentence() throws Exception {
    try (UserClassLoader loader = UserClassLoader.of(List.of(jar))) {
      UserMain main = UserMain.find("job.Members", loader);

      assertThatThrownBy(() -> main.run(List.of()))
          .hasMessageStartingWith("org.apache.spark.util.StatCounter.skew(int[]) belongs to");
      assertThatThrownBy(() -> main.run(List.of("field")))
          .hasMessageStartingWith("org.apache.spark.util.StatCounter.NONE belongs to");
    }
  }

  @Test
  void aBootJarRunsOnExecutorsWhereOnlyALambdaThatIsRunMissesItsClass() throws Exception {
    Map<String, byte[]> entries = classesOf("job", "BOOT-INF/classes/");
    entries.put("BOOT-INF/classes/", new byte[0]);
    entries.put("BOOT-INF/lib/a.jar", Files.readAllBytes(pack("a.jar", classesOf("library", ""))));
    entries.put(
        "META-INF/MANIFEST.MF",
        bytes(
            """
            Manifest-Version: 1.0
            Main-Class: org.springframework.boot.loader.launch.JarLauncher
            Start-Class: job.Nightly
            """));
    Path boot = pack("boot.jar", entries);

    assertThat(JarCheck.run(List.of(boot), null, List.of()).size()).isEqualTo(4);
    try (Run run =
        Submit.plain()
            .conf("spark.task.maxFailures", 1)
            .conf("spark.ui.enabled", false)
            .flags("--master", "local-cluster[1,1,512]", boot)
            .start()) {
      assertThat(run.exitCode()).isOne();
      assertThat(run.stdout()).as(run.stderr()).isEqualTo("[2, 4]\n");
      assertThat(run.stderr())
          .contains(STREAM + " belongs to Spark Streaming")
          .doesNotContain("--jars");
    }
  }

  @Test
  void signatureFilesThatAMergeLeftGetASentence() throws Exception {
    Path keys = home.resolve("keys");
    Path signed = pack("signed.jar", classesOf("library", ""));
    List<String> store = List.of("-keystore", keys.toString(), "-storepass", "secret");
    tool("keytool", store, "-genkeypair", "-keyalg", "EC", "-alias", "a", "-dname", "CN=a");
    tool("jarsigner", store, signed.toString(), "a");
    Map<String, byte[]> entries = classesOf("job", "");
    entries.put("META-INF/MANIFEST.MF", bytes("Manifest-Version: 1.0\nMain-Class: job.Plain\n"));
    try (ZipFile zip = new ZipFile(signed.toFile())) {
      for (String name : List.of("META-INF/A.SF", "META-INF/A.EC")) {
        entries.put(name, zip.getInputStream(zip.getEntry(name)).readAllBytes());
      }
    }
    String merged = pack("merged.jar", entries).toString();

    for (List<String> words : List.of(List.of(merged), List.of("--check", merged))) {
      assertThatThrownBy(() -> bulti.submit.Submit.run(words, Map.of()))
          .isInstanceOf(SubmitException.class)
          .hasMessageContainingAll("merged.jar", "META-INF/*.SF");
    }
  }

  private static void tool(String name, List<String> store, String... arguments) throws Exception {
    List<String> command =
        new ArrayList<>(List.of(System.getProperty("java.home") + "/bin/" + name));
    command.addAll(store);
    command.addAll(List.of(arguments));
    Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    assertThat(process.waitFor()).as(output).isZero();
  }

  private static Map<String, byte[]> classesOf(String folder, String prefix) throws IOException {
    Map<String, byte[]> entries = new TreeMap<>();
    try (Stream<Path> files = Files.list(home.resolve(folder))) {
      for (Path file : files.filter(path -> path.toString().endsWith(".class")).toList()) {
        entries.put(prefix + home.relativize(file), Files.readAllBytes(file));
      }
    }
    return entries;
  }

  private static Path pack(String name, Map<String, byte[]> entries) throws IOException {
    try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(home.resolve(name)))) {
      for (Map.Entry<String, byte[]> entry : entries.entrySet()) {
        zip.putNextEntry(new ZipEntry(entry.getKey()));
        zip.write(entry.getValue());
      }
    }
    return home.resolve(name);
  }

  private static byte[] bytes(String text) {
    return text.getBytes(StandardCharsets.UTF_8);
  }
}
