package bulti.shell;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkContext;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import scala.tools.nsc.Main;

/**
 * The Scala examples in docs/programming-guide.md compile, and print what the page says. The test
 * is here because this module has the compiler.
 */
class ScalaGuideTest {
  private static final Pattern EXAMPLE =
      Pattern.compile("```scala\n(.*?)```\n(?:\n```text\n(.*?)```)?", Pattern.DOTALL);
  private static final String IMPORTS =
      """
      import java.time.LocalDate
      import java.time.format.DateTimeFormatter
      import java.util.Locale
      import org.apache.hadoop.io.compress.GzipCodec
      import org.apache.spark._
      import org.apache.spark.rdd.RDD
      import org.apache.spark.storage.StorageLevel
      import scala.concurrent.Await
      import scala.concurrent.duration.Duration
      """;
  private static final String FRAME =
      """
      object Example%d {
        def run(sc: SparkContext, folder: String, out: java.io.OutputStream): Unit = Console.withOut(out) {
          %s
        }
      }
      """;
  private static final ClassLoader TESTS = Thread.currentThread().getContextClassLoader();

  @TempDir static Path classes;
  private static List<MatchResult> examples;
  private static URLClassLoader compiled;

  @BeforeAll
  static void compileThePage() throws IOException {
    examples =
        EXAMPLE
            .matcher(Files.readString(Path.of("../../docs/programming-guide.md")))
            .results()
            .toList();
    StringBuilder fragments = new StringBuilder(IMPORTS);
    for (int index = 1; index < examples.size(); index++) {
      fragments.append(FRAME.formatted(index, examples.get(index).group(1)));
    }
    String[] arguments = {
      "-usejavacp",
      "-d",
      classes.toString(),
      Files.writeString(classes.resolve("WordCount.scala"), examples.get(0).group(1)).toString(),
      Files.writeString(classes.resolve("Fragments.scala"), fragments).toString()
    };
    assertThat(Main.process(arguments)).as("the compiler's verdict").isTrue();
    compiled = new URLClassLoader(new URL[] {classes.toUri().toURL()}, TESTS);
    Thread.currentThread().setContextClassLoader(compiled);
  }

  @AfterAll
  static void restore() throws IOException {
    Thread.currentThread().setContextClassLoader(TESTS);
    System.clearProperty("spark.master");
    compiled.close();
  }

  @Test
  void theWholeProgramCountsWords(@TempDir Path folder) throws Exception {
    Path text = Files.writeString(folder.resolve("in.txt"), "ash coal\nash\n");
    System.setProperty("spark.master", "local");
    String[] arguments = {text.toString(), folder.resolve("out").toString()};
    compiled
        .loadClass("WordCount")
        .getMethod("main", String[].class)
        .invoke(null, (Object) arguments);

    assertThat(Files.readAllLines(folder.resolve("out/part-00000")))
        .containsExactlyInAnyOrder("(ash,2)", "(coal,1)");
  }

  @Test
  void eachFragmentPrintsWhatThePageShows(@TempDir Path folder) throws Exception {
    assertThat(examples).hasSizeGreaterThan(10);
    SparkContext sc = new SparkContext("local[2]", "guide", new SparkConf());
    try {
      for (int index = 1; index < examples.size(); index++) {
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        compiled
            .loadClass("Example" + index)
            .getMethod("run", SparkContext.class, String.class, OutputStream.class)
            .invoke(null, sc, folder.toString(), printed);

        assertThat(printed.toString(StandardCharsets.UTF_8))
            .as(examples.get(index).group(1))
            .isEqualTo(examples.get(index).group(2));
      }
    } finally {
      sc.stop();
    }
  }
}
