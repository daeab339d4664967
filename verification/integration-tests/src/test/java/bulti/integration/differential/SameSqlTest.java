package bulti.integration.differential;

import static org.assertj.core.api.Assertions.assertThat;

import bulti.integration.harness.RealSpark;
import bulti.integration.harness.Run;
import bulti.integration.harness.Submit;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Queries give Spark SQL's rows, names, types and nullability, or its class of error. */
@Tag("reference")
class SameSqlTest {
  private static final int FIRST = Integer.getInteger("queries.first", 0);
  private static final int SEEDS = Integer.getInteger("queries.seeds", 2);

  @TempDir Path folder;

  @Test
  void chosenAndRandomQueriesGiveSparksAnswers() throws Exception {
    List<String> queries = new ArrayList<>(RandomSql.resource("chosen.sql"));
    queries.addAll(DatasetSteps.ALL.keySet());
    for (int seed = FIRST; seed < FIRST + SEEDS; seed++) {
      queries.addAll(new RandomSql(seed).lines(100, 6));
    }
    Path questions = Files.write(folder.resolve("questions"), queries);
    Path jar = RealSpark.compile(SqlAnswers.class, folder);
    String main = SqlAnswers.class.getName();
    Map<String, String> settings =
        Map.of(
            "spark.master", "local[2]",
            "spark.ui.enabled", "false",
            "spark.sql.shuffle.partitions", "3",
            "spark.sql.warehouse.dir", folder.toString());
    try (Run spark =
            RealSpark.start(List.of(jar), settings, main, questions, folder.resolve("spark"));
        Run bulti =
            Submit.plain()
                .flags("--master", "local[2]", "--conf", "spark.sql.shuffle.partitions=3")
                .flags("--class", main, jar, questions, folder.resolve("bulti"))
                .start()) {
      bulti.succeeded();
      spark.succeeded();
    }

    List<String> expected = Files.readAllLines(folder.resolve("spark"));
    List<String> actual = Files.readAllLines(folder.resolve("bulti"));
    List<String> differences = new ArrayList<>();
    for (int i = 0; i < queries.size(); i++) {
      if (!expected.get(i).equals(actual.get(i))) {
        differences.add(
            "%n%s%n  Spark: %s%n  Bulti: %s"
                .formatted(queries.get(i), expected.get(i), actual.get(i)));
      }
    }
    assertThat(differences).isEmpty();
    assertThat(expected)
        .filteredOn(answer -> answer.contains("=>"))
        .hasSizeGreaterThan(queries.size() / 2);
  }
}
