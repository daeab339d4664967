package bulti.api;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Properties;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.apache.spark.api.java.JavaSparkContext;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The examples in docs/programming-guide.md compile, and print what the page says. */
class ProgrammingGuideTest {
  private static final Pattern EXAMPLE =
      Pattern.compile("```java\n(.*?)```\n(?:\n```text\n(.*?)```)?", Pattern.DOTALL);
  private static final String FRAME =
      """
      import java.io.Serializable;
      import java.time.LocalDate;
      import java.time.format.DateTimeFormatter;
      import java.util.*;
      import java.util.concurrent.ExecutionException;
      import org.apache.hadoop.io.*;
      import org.apache.hadoop.io.compress.GzipCodec;
      import org.apache.spark.*;
      import org.apache.spark.api.java.*;
      import org.apache.spark.broadcast.Broadcast;
      import org.apache.spark.partial.*;
      import org.apache.spark.storage.StorageLevel;
      import org.apache.spark.util.*;
      import scala.Tuple2;
      public class Example%d {
        public static void run(JavaSparkContext sc, String folder) throws Exception {
          %s
        }
      }
      """;

  @TempDir Path folder;

  private final ClassLoader contextLoader = Thread.currentThread().getContextClassLoader();
  private final Properties properties = (Properties) System.getProperties().clone();
  private final PrintStream out = System.out;

  @AfterEach
  void restore() {
    Thread.currentThread().setContextClassLoader(contextLoader);
    System.setProperties(properties);
    System.setOut(out);
  }

  @Test
  void theWholeProgramCountsWords() throws Exception {
    Path text = Files.writeString(folder.resolve("in.txt"), "ash coal\nash\n");
    System.setProperty("spark.master", "local");
    try (URLClassLoader loader = Snippets.compile(folder, examples().get(0).group(1))) {
      Thread.currentThread().setContextClassLoader(loader);
      String[] arguments = {text.toString(), folder.resolve("out").toString()};
      loader
          .loadClass("WordCount")
          .getMethod("main", String[].class)
          .invoke(null, (Object) arguments);
    }

    assertThat(Files.readAllLines(folder.resolve("out/part-00000")))
        .containsExactlyInAnyOrder("(ash,2)", "(coal,1)");
  }

  @Test
  void eachFragmentPrintsWhatThePageShows() throws Exception {
    List<MatchResult> fragments = examples().stream().skip(1).toList();
    String[] sources = new String[fragments.size()];
    Arrays.setAll(sources, index -> FRAME.formatted(index, fragments.get(index).group(1)));
    assertThat(sources).hasSizeGreaterThan(9);
    try (URLClassLoader loader = Snippets.compile(folder, sources)) {
      Thread.currentThread().setContextClassLoader(loader);
      for (int index = 0; index < sources.length; index++) {
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        System.setOut(new PrintStream(printed, true, StandardCharsets.UTF_8));
        try (JavaSparkContext sc = LocalJobs.context("local[2]")) {
          loader
              .loadClass("Example" + index)
              .getMethod("run", JavaSparkContext.class, String.class)
              .invoke(null, sc, folder.toString());
        }

        assertThat(printed.toString(StandardCharsets.UTF_8))
            .as(fragments.get(index).group(1))
            .isEqualTo(fragments.get(index).group(2));
      }
    }
  }

  private static List<MatchResult> examples() throws IOException {
    return EXAMPLE
        .matcher(Files.readString(Path.of("../../docs/programming-guide.md")))
        .results()
        .toList();
  }
}
