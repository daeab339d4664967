package bulti.integration.differential;

import static bulti.integration.differential.RandomProgram.JAVA;
import static bulti.integration.differential.RandomProgram.KRYO;
import static org.assertj.core.api.Assertions.assertThat;

import bulti.driver.event.Event;
import bulti.integration.harness.RealSpark;
import bulti.integration.harness.Run;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.LongAdder;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.storage.StorageLevel;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * What user code sees never depends on the path that a record took. Random programs with awkward
 * code give one answer whatever the memory, the cores, the storage level and the serializer, and it
 * is Apache Spark's. {@code -Dprograms.seeds=N} runs more, and {@code -Dprograms.first=S} others.
 */
@Tag("reference")
class SameAnswerTest {
  private static final long FIRST = Long.getLong("programs.first", 0);
  private static final long END = FIRST + Long.getLong("programs.seeds", 2L * Step.values().length);

  private static final String TINY = "256k";
  private static final String SMALL = "2m";
  private static final String AMPLE = "256m";

  private static final List<Setup> SETUPS =
      List.of(
          new Setup(AMPLE, 1, JAVA),
          new Setup(AMPLE, 3, KRYO),
          new Setup(SMALL, 4, JAVA),
          new Setup(SMALL, 1, KRYO),
          new Setup(TINY, 1, JAVA),
          new Setup(TINY, 2, KRYO));

  /** Each program meets all of these, and consecutive ones meet them in other setups. */
  private static final String[] LEVELS = {
    "MEMORY_ONLY", "MEMORY_ONLY_SER", "MEMORY_AND_DISK", "DISK_ONLY", "MEMORY_AND_DISK_SER"
  };

  private record Setup(String budget, int cores, String serializer) {
    @Override
    public String toString() {
      return budget + " local[" + cores + "] " + shortName(serializer);
    }
  }

  @TempDir Path folder;

  /** For each seed, its answers, each with the runs that gave it. */
  private final Map<Long, Map<String, List<String>>> answers = new TreeMap<>();

  @Test
  void awkwardProgramsGiveSparksAnswerOnEveryPath() throws Exception {
    Path jar = RealSpark.compile(RandomProgram.class, folder);
    Map<String, String> settings = Map.of("spark.master", "local[1]", "spark.ui.enabled", "false");
    try (Run spark =
        RealSpark.start(
            List.of(jar),
            settings,
            RandomProgram.class.getName(),
            FIRST,
            END,
            folder.resolve("s"))) {
      for (Setup setup : SETUPS) {
        runOnBulti(setup);
      }
      List<String> lines = spark.succeeded().stdout().lines().toList();
      assertThat(lines).hasSize(2 * (int) (END - FIRST));
      for (String line : lines) {
        String[] words = line.split(" ", 3);
        note(Long.parseLong(words[1]), words[2], "Spark " + shortName(words[0]));
      }
    }

    List<String> faults = new ArrayList<>();
    answers.forEach(
        (seed, given) -> {
          if (given.size() > 1 || given.keySet().iterator().next().startsWith("threw")) {
            faults.add(describe(seed, given));
          }
        });
    assertThat(faults).withFailMessage(() -> String.join("\n", faults)).isEmpty();
  }

  private void runOnBulti(Setup setup) {
    SparkConf conf =
        new SparkConf(false)
            .setMaster("local[" + setup.cores + "]")
            .setAppName("random")
            .set("spark.bulti.summary", "false")
            .set("spark.serializer", setup.serializer)
            .set("spark.bulti.memory.budget", setup.budget);
    LongAdder spilled = new LongAdder();
    try (JavaSparkContext sc = new JavaSparkContext(conf)) {
      sc.setCheckpointDir(folder.resolve("b").toString());
      sc.sc()
          .running()
          .engine()
          .listeners()
          .add(
              event -> {
                if (event instanceof Event.TaskEnded ended) {
                  spilled.add(ended.metrics().spilledBytes);
                }
              });
      for (long seed = FIRST; seed < END; seed++) {
        String level = RandomProgram.pick(LEVELS, seed + SETUPS.indexOf(setup));
        String answer = RandomProgram.of(seed).run(sc, StorageLevel.fromString(level), false);
        note(seed, answer, setup + " " + level);
      }
    }
    if (END - FIRST >= Step.values().length && !setup.budget.equals(SMALL)) {
      assertThat(spilled.sum() > 0).as("%s spills", setup).isEqualTo(setup.budget.equals(TINY));
    }
  }

  private static String shortName(String serializer) {
    return serializer.equals(KRYO) ? "Kryo" : "Java";
  }

  private void note(long seed, String answer, String run) {
    answers
        .computeIfAbsent(seed, first -> new LinkedHashMap<>())
        .computeIfAbsent(answer, first -> new ArrayList<>())
        .add(run);
  }

  private static String describe(long seed, Map<String, List<String>> given) {
    StringBuilder text = new StringBuilder(RandomProgram.of(seed).toString());
    text.append("\n  Run it alone with -Dprograms.first=" + seed + " -Dprograms.seeds=1");
    given.forEach((answer, runs) -> text.append("\n  " + answer + "\n    from " + runs));
    return text.toString();
  }
}
