package bulti.integration.ui;

import java.lang.ref.Reference;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.util.LongAccumulator;
import scala.Tuple2;

/**
 * A small report with something for every page. It stays up while the file that it is given exists.
 */
public final class Orders {
  static final String RUDE_NAME = "<script>document.title='taken'</script><img src=x>";
  static final String HEAVY_KEY = "guest";

  private Orders() {}

  public static void main(String[] arguments) throws Exception {
    Path gate = Path.of(arguments[0]);
    String executor = gate.resolveSibling("executor").toString();
    int rows = Integer.parseInt(arguments[1]);
    try (JavaSparkContext context =
        new JavaSparkContext(new SparkConf().setAppName("Orders by region"))) {
      LongAccumulator refunds = context.sc().longAccumulator("refunds");
      JavaPairRDD<String, Integer> orders =
          context
              .parallelize(IntStream.range(0, 12).boxed().toList(), 12)
              .flatMap(day -> IntStream.range(0, rows / 12).iterator())
              .mapToPair(
                  n -> new Tuple2<>(n % 4 > 0 ? HEAVY_KEY : "customer " + n % 50_000, n % 97))
              .setName("orders")
              .cache();
      JavaPairRDD<String, String> regions =
          context
              .parallelize(IntStream.range(0, 50_000).boxed().toList(), 4)
              .mapToPair(
                  n -> new Tuple2<>(n == 1 ? HEAVY_KEY : "customer " + n, "region " + n % 9));
      context.setJobDescription("Revenue by region");
      orders
          .join(regions, 8)
          .mapToPair(order -> order._2().swap())
          .reduceByKey(Integer::sum, 4)
          .collect();
      context.setJobDescription(RUDE_NAME);
      orders.values().foreach(amount -> refunds.add(amount == 0 ? 1 : 0));
      try {
        context
            .parallelize(List.of(0))
            .map(
                n -> {
                  Files.writeString(
                      Path.of(executor), Long.toString(ProcessHandle.current().pid()));
                  return 1 / n;
                })
            .collect();
      } catch (Exception expected) {
        Files.writeString(gate.resolveSibling("address"), context.sc().uiWebUrl().get());
      }
      try {
        while (Files.exists(gate)) {
          Thread.sleep(50);
        }
      } finally {
        // An RDD that cannot be reached is unpersisted.
        Reference.reachabilityFence(orders);
      }
    }
  }
}
