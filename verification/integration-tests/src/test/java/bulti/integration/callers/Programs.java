package bulti.integration.callers;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;
import scala.Tuple2;

/** The applications that the callers submit. */
public final class Programs {
  private Programs() {}

  /** Shuffles its other arguments' counts into the local file that the first one names. */
  public static final class Count {
    public static void main(String[] arguments) throws Exception {
      try (JavaSparkContext context = new JavaSparkContext(new SparkConf())) {
        List<Tuple2<String, Integer>> counts =
            context
                .parallelize(List.of(arguments).subList(1, arguments.length), 2)
                .mapToPair(word -> new Tuple2<>(word, 1))
                .reduceByKey(Integer::sum)
                .sortByKey()
                .collect();
        Files.writeString(Path.of(arguments[0]), counts.toString());
      }
    }
  }

  /** Runs a job that never ends. */
  public static final class Endless {
    public static void main(String[] arguments) {
      try (JavaSparkContext context = new JavaSparkContext(new SparkConf())) {
        context.parallelize(List.of(1), 1).foreach(one -> new CountDownLatch(1).await());
      }
    }
  }

  /** Fails after a context has come and gone. */
  public static final class Failing {
    public static void main(String[] arguments) {
      new JavaSparkContext(new SparkConf()).close();
      throw new IllegalStateException("no input for today");
    }
  }
}
