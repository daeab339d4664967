package bulti.api.sql;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import javax.tools.ToolProvider;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The examples in docs/spark-session.md print what the page says. */
class SessionPageTest {
  private static final String FRAME =
      """
      import static org.apache.spark.sql.functions.*;
      import java.util.*;
      import org.apache.spark.api.java.*;
      import org.apache.spark.sql.*;
      import org.apache.spark.sql.api.java.*;
      import org.apache.spark.sql.types.*;
      public class Examples {
        public static void run(SparkSession spark, String folder) { %s }
      }
      """;

  @TempDir Path folder;

  @Test
  void theJavaExamplesPrintWhatThePageShows() throws Exception {
    List<MatchResult> examples = examples("java");
    String blocks =
        String.join("", examples.stream().map(each -> "{" + each.group(1) + "}").toList());
    Path source = Files.writeString(folder.resolve("Examples.java"), FRAME.formatted(blocks));
    assertThat(examples).hasSize(3);
    assertThat(
            ToolProvider.getSystemJavaCompiler()
                .run(null, null, null, "-proc:none", source.toString()))
        .isZero();

    ClassLoader usual = Thread.currentThread().getContextClassLoader();
    try (URLClassLoader loader = new URLClassLoader(new URL[] {folder.toUri().toURL()})) {
      Thread.currentThread().setContextClassLoader(loader);
      var run = loader.loadClass("Examples").getMethod("run", SparkSession.class, String.class);
      try (SparkSession spark = LocalSessions.builder().getOrCreate()) {
        assertThat(LocalSessions.printedBy(() -> run.invoke(null, spark, folder.toString())))
            .isEqualTo(String.join("", examples.stream().map(each -> each.group(2)).toList()));
      }
    } finally {
      Thread.currentThread().setContextClassLoader(usual);
    }
  }

  @Test
  void theScalaExampleIsTheOneThatIsCompiledAndPrintsWhatThePageShows() throws Exception {
    MatchResult example = examples("scala").get(0);
    String compiled = Files.readString(Path.of("src/test/scala/bulti/api/sql/PageExample.scala"));

    assertThat(compiled.replaceAll("\\s", ""))
        .contains(example.group(1).lines().map(line -> line.replace(" ", "")).toList());
    try (SparkSession spark = LocalSessions.builder().getOrCreate()) {
      assertThat(LocalSessions.printedBy(() -> PageExample.run(spark))).isEqualTo(example.group(2));
    }
  }

  private static List<MatchResult> examples(String language) throws Exception {
    return Pattern.compile("```" + language + "\n(.*?)```\n\n```text\n(.*?)```", Pattern.DOTALL)
        .matcher(Files.readString(Path.of("../../docs/spark-session.md")))
        .results()
        .toList();
  }
}
