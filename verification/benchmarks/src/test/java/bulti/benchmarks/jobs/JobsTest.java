package bulti.benchmarks.jobs;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Properties;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class JobsTest {
  private static final double SCALE = 0.002;
  private static final Properties SPARKS_ANSWERS = new Properties();

  private static JavaSparkContext context;

  @BeforeAll
  static void start() throws IOException {
    try (InputStream in = JobsTest.class.getResourceAsStream("answers.properties")) {
      SPARKS_ANSWERS.load(in);
    }
    context =
        new JavaSparkContext("local[2]", "jobs", new SparkConf().set("spark.ui.enabled", "false"));
  }

  @AfterAll
  static void stop() {
    context.close();
  }

  @ParameterizedTest
  @EnumSource
  void jobGivesSparksAnswer(Workload job, @TempDir Path folder) throws IOException {
    TextData.prepare(job, folder, SCALE);
    assertThat(job.run(context, folder.toString(), folder + "/output", SCALE).get())
        .isEqualTo(SPARKS_ANSWERS.getProperty(job.label()));
  }

  @Test
  void firstRoundLeavesNothingCachedForTheSecond(@TempDir Path folder) throws IOException {
    int before = context.emptyRDD().id();
    TextData.prepare(Workload.SECOND_ROUND, folder, SCALE);
    Workload.SECOND_ROUND.setUp(context, folder.toString(), folder + "/output", SCALE);
    assertThat(context.emptyRDD().id()).isGreaterThan(before + JobMix.JOBS.size());
    assertThat(context.getPersistentRDDs()).isEmpty();
  }
}
