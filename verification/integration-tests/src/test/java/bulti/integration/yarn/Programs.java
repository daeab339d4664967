package bulti.integration.yarn;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import java.util.concurrent.CountDownLatch;
import java.util.stream.IntStream;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkFiles;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import scala.Tuple2;

/** The applications that these tests submit. They speak with the test through files in a folder. */
final class Programs {
  private Programs() {}

  static JavaSparkContext context() {
    return new JavaSparkContext(new SparkConf());
  }

  static List<Integer> range(int count) {
    return IntStream.range(0, count).boxed().toList();
  }

  /** Leaves the file {@code NAME}, and goes on when the test has left {@code NAME.done}. */
  static void pause(String folder, String name) throws IOException, InterruptedException {
    Files.writeString(Path.of(folder, name), "");
    while (!Files.exists(Path.of(folder, name + ".done"))) {
      Thread.sleep(20);
    }
  }

  /** Counts the words of a file. The first reduce task kills its executor. */
  static final class CountWordsAndLoseAnExecutor {
    public static void main(String[] arguments) throws Exception {
      String folder = arguments[0];
      try (JavaSparkContext context = context()) {
        context
            .textFile(arguments[1], 6)
            .flatMap(line -> List.of(line.split(" ")).iterator())
            .mapToPair(word -> new Tuple2<>(word, 1))
            .reduceByKey(Integer::sum, 4)
            .map(
                count -> {
                  if (Path.of(folder, "halted").toFile().createNewFile()) {
                    Runtime.getRuntime().halt(1);
                  }
                  return count._1() + " " + count._2();
                })
            .saveAsTextFile(arguments[2]);
        pause(folder, "saved");
      }
    }
  }

  /** Runs a job, closes its context, and then ends as its second argument says. */
  static final class End {
    public static void main(String[] arguments) throws Exception {
      Path runs = Path.of(arguments[0], "runs");
      boolean first = !Files.exists(runs);
      Files.writeString(
          runs,
          System.getProperty("java.specification.version") + "\n",
          StandardOpenOption.CREATE,
          StandardOpenOption.APPEND);
      switch (arguments[1]) {
        case "throw" -> throw new IllegalStateException("the books do not balance");
        case "throw-after-job" -> {
          try (JavaSparkContext context = context()) {
            throw new IllegalStateException(
                "the books are out by " + context.parallelize(range(10)).count());
          }
        }
        case "exit" -> System.exit(Integer.parseInt(arguments[2]));
        case "exit-in-context" -> {
          context();
          System.exit(Integer.parseInt(arguments[2]));
        }
        case "exit-after-context" -> {
          context().close();
          System.exit(Integer.parseInt(arguments[2]));
        }
        case "halt" -> Runtime.getRuntime().halt(0);
        case "signal-once" -> {
          if (first) {
            ProcessHandle self = ProcessHandle.current();
            new ProcessBuilder("bash", "-c", "kill -TERM " + self.pid()).start();
            new CountDownLatch(1).await();
          }
        }
        default -> throw new IllegalArgumentException(arguments[1]);
      }
    }
  }

  /** Sums a shuffle before and after a pause, and saves the second result. */
  static final class SumTwice {
    public static void main(String[] arguments) throws Exception {
      try (JavaSparkContext context = context()) {
        JavaPairRDD<Integer, Integer> sums =
            context
                .parallelize(range(1000), 4)
                .mapToPair(n -> new Tuple2<>(n % 2, n))
                .reduceByKey(Integer::sum);
        sums.count();
        pause(arguments[0], "between");
        sums.sortByKey(true, 1).saveAsTextFile(arguments[1]);
      }
    }
  }

  /** Holds its application until the test says otherwise, with no context. */
  static final class Pause {
    public static void main(String[] arguments) throws Exception {
      pause(arguments[0], "between");
    }
  }

  /** Saves the first path's lines under the second. */
  static final class Copy {
    public static void main(String[] arguments) {
      try (JavaSparkContext context = context()) {
        context.textFile(arguments[0]).saveAsTextFile(arguments[1]);
      }
    }
  }

  /** Prints, for each split of a file, its first line and the host that read it. */
  static final class WhereRead {
    public static void main(String[] arguments) {
      try (JavaSparkContext context = context()) {
        context
            .textFile(arguments[0])
            .map(line -> line + " " + System.getenv("NM_HOST"))
            .collect()
            .forEach(System.out::println);
      }
    }
  }

  /** Writes what the driver and a task find in their containers. */
  static final class LookAround {
    public static void main(String[] arguments) throws Exception {
      try (JavaSparkContext context = context()) {
        List<String> seen =
            new ArrayList<>(List.of(arguments[1], context.getConf().get("spark.note")));
        seen.addAll(look());
        seen.addAll(context.parallelize(range(1), 1).flatMap(n -> look().iterator()).collect());
        Files.writeString(Path.of(arguments[0], "seen"), String.join("\0", seen));
      }
    }

    private static List<String> look() throws IOException {
      return List.of(
          System.getenv("NOTE"),
          System.getProperty("note"),
          Files.readString(Path.of("renamed é")),
          Files.readString(Path.of(SparkFiles.get("shared.txt"))),
          Files.readString(Path.of("unpacked/inner.txt")));
    }
  }

  /** Runs jobs in two contexts, one after the other, and leaves the second open. */
  static final class TwoContexts {
    public static void main(String[] arguments) throws Exception {
      long total;
      try (JavaSparkContext first = context()) {
        total = first.parallelize(range(3)).count();
      }
      total += context().parallelize(range(4)).count();
      Files.writeString(Path.of(arguments[0], "total"), Long.toString(total));
    }
  }

  /**
   * Runs tasks that end only when three executors are at work, pauses, and then reads the shuffle.
   */
  static final class GrowAndShrink {
    public static void main(String[] arguments) throws Exception {
      String folder = arguments[0];
      try (JavaSparkContext context = context()) {
        context.parallelize(range(6), 6).foreach(n -> meet(folder, 3));
        pause(folder, "grown");
        JavaPairRDD<Integer, Integer> sums =
            context
                .parallelize(range(1000), 4)
                .mapToPair(n -> new Tuple2<>(n % 2, n))
                .reduceByKey(Integer::sum);
        System.out.println(new TreeMap<>(sums.collectAsMap()));
      }
    }

    static void meet(String folder, int executors) throws IOException, InterruptedException {
      Path all = Files.createDirectories(Path.of(folder, "executors"));
      Files.writeString(all.resolve(System.getenv("CONTAINER_ID")), "");
      while (all.toFile().list().length < executors) {
        Thread.sleep(20);
      }
    }
  }

  /** Prints the hosts that run many tasks, before and after a pause. */
  static final class Hosts {
    public static void main(String[] arguments) throws Exception {
      try (JavaSparkContext context = context()) {
        JavaRDD<String> hosts =
            context.parallelize(range(40), 40).map(n -> System.getenv("NM_HOST"));
        String busy = hosts.first();
        Files.writeString(Path.of(arguments[0], "host"), busy);
        pause(arguments[0], "between");
        System.out.println(hosts.collect().contains(busy));
      }
    }
  }
}
