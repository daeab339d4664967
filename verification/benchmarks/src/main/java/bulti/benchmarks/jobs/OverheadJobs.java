package bulti.benchmarks.jobs;

import java.util.List;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.apache.spark.api.java.JavaRDD;
import scala.Tuple2;

/** Jobs with next to no data, which show what the engine itself costs. */
final class OverheadJobs {
  private OverheadJobs() {}

  static String tinyJobs(Input in) {
    JavaRDD<Integer> numbers =
        in.context().parallelize(IntStream.range(0, 800).boxed().toList(), Input.PARTITIONS);
    long total = 0;
    for (int job = 0; job < in.scaled(350); job++) {
      int factor = job;
      total += numbers.map(number -> (long) number * factor).reduce(Long::sum);
    }
    return Long.toString(total);
  }

  static String hello(Input in) {
    return new TreeMap<>(
            in.context()
                .parallelize(List.of("to", "be", "or", "not", "to", "be"), 2)
                .mapToPair(word -> new Tuple2<>(word, 1))
                .reduceByKey(Integer::sum)
                .collectAsMap())
        .toString();
  }
}
