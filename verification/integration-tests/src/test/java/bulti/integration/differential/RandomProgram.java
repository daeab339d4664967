package bulti.integration.differential;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.storage.StorageLevel;

/**
 * A seeded chain of awkward steps and one action. Its answer depends on no order and no placement
 * that Spark leaves open.
 *
 * @param input chooses the input's keys, values and partitions
 */
record RandomProgram(long seed, int input, List<Use> steps, Ending ending) {
  static final String JAVA = "org.apache.spark.serializer.JavaSerializer";
  static final String KRYO = "org.apache.spark.serializer.KryoSerializer";

  /** A step, and the number that it makes its choices from. */
  record Use(Step step, int choice) {
    @Override
    public String toString() {
      return step + "(" + choice + ")";
    }
  }

  /** Consecutive seeds take turns at the steps and endings, so that a few dozen use them all. */
  static RandomProgram of(long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    List<Use> steps = new ArrayList<>();
    for (int count = random.nextInt(2, 5); count > 0; count--) {
      steps.add(new Use(pick(Step.values(), random.nextInt()), random.nextInt(10_000)));
    }
    Use due = new Use(pick(Step.values(), seed), random.nextInt(10_000));
    steps.add(random.nextInt(2), due);
    steps.add(random.nextInt(steps.size()), new Use(Step.COUNT, random.nextInt(10_000)));
    return new RandomProgram(seed, random.nextInt(10_000), steps, pick(Ending.values(), seed));
  }

  static <T> T pick(T[] options, long number) {
    return options[Math.floorMod(number, options.length)];
  }

  /** The answer, or what was thrown instead. */
  String run(JavaSparkContext sc, StorageLevel level, boolean tame) {
    ProgramRun run = new ProgramRun(sc, level, tame);
    try {
      JavaPairRDD<Object, Cell> rows = run.input(input);
      for (Use use : steps) {
        rows = use.step.apply(run, rows, use.choice);
      }
      return ending.apply(run, rows) + ", counted " + run.counts();
    } catch (Exception e) {
      return "threw " + e.toString().lines().limit(2).collect(Collectors.joining(" "));
    } finally {
      run.unpersistAll();
    }
  }

  /** Prints the tame answers, under each serializer, from one seed up to another. */
  public static void main(String[] arguments) {
    for (String serializer : List.of(JAVA, KRYO)) {
      SparkConf conf = new SparkConf().setAppName("random").set("spark.serializer", serializer);
      try (JavaSparkContext sc = new JavaSparkContext(conf)) {
        sc.setLogLevel("OFF");
        sc.setCheckpointDir(arguments[2]);
        for (long seed = Long.parseLong(arguments[0]);
            seed < Long.parseLong(arguments[1]);
            seed++) {
          String answer = of(seed).run(sc, StorageLevel.MEMORY_ONLY(), true);
          System.out.println(serializer + " " + seed + " " + answer);
        }
      }
    }
  }
}
