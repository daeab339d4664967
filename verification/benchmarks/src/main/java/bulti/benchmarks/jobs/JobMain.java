package bulti.benchmarks.jobs;

import java.util.function.Supplier;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;

/**
 * Runs one job, and prints its time from the end of its set-up to its last action, and its answer.
 */
public final class JobMain {
  public static final String SECONDS = "seconds=";
  public static final String ANSWER = "answer=";

  private JobMain() {}

  /** Takes the job's label, the data's folder, a folder to create for output, and the scale. */
  public static void main(String[] arguments) {
    Workload job = Workload.labelled(arguments[0]);
    String data = arguments[1];
    String output = arguments[2];
    double scale = Double.parseDouble(arguments[3]);
    try (JavaSparkContext context = new JavaSparkContext(new SparkConf().setAppName(job.label()))) {
      job.setUp(context, data, output, scale);
      long start = System.nanoTime();
      Supplier<String> answer = job.run(context, data, output, scale);
      System.out.println(SECONDS + (System.nanoTime() - start) / 1e9);
      System.out.println(ANSWER + answer.get());
    }
  }
}
