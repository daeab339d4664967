package bulti.benchmarks.jobs;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.count;
import static org.apache.spark.sql.functions.max;
import static org.apache.spark.sql.functions.sum;

import java.sql.Date;
import java.util.function.Supplier;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;
import scala.Tuple2;

/**
 * Jobs that pass through a {@link SparkSession}: files of rows to and from RDDs, and two queries.
 */
final class RowJobs {
  private static final int WRITTEN_ORDERS = 8_000_000;

  private RowJobs() {}

  static SparkSession session() {
    return SparkSession.builder().getOrCreate();
  }

  static String readText(Input in) {
    JavaRDD<String> lines = session().read().textFile(in.path(TextData.SALES)).javaRDD();
    return digest(
        lines.mapToPair(
            line -> new Tuple2<>(line.substring(line.lastIndexOf(',')), (long) line.length())));
  }

  static String readCsv(Input in) {
    return revenue(
        session()
            .read()
            .option("header", true)
            .option("inferSchema", true)
            .csv(in.path(TextData.ORDERS_CSV)));
  }

  static String readJson(Input in) {
    return revenue(session().read().json(in.path(TextData.ORDERS_JSON)));
  }

  static String readParquet(Input in) {
    return revenue(orders(in));
  }

  static Supplier<String> writeParquet(Input in, String output) {
    int products = in.scaled(TextData.PRODUCT_COUNT);
    JavaRDD<Row> rows =
        in.records(
            WRITTEN_ORDERS,
            Input.PARTITIONS,
            (id, random) -> {
              Order order = Order.random(id, products, random);
              return RowFactory.create(
                  order.id(),
                  order.product(),
                  order.shop(),
                  order.country(),
                  order.quantity(),
                  order.price(),
                  Date.valueOf(order.day()));
            });
    session()
        .createDataFrame(rows, StructType.fromDDL(Order.SCHEMA))
        .write()
        .partitionBy("country")
        .parquet(output);
    return () -> digest(session().read().parquet(output));
  }

  static String groupBy(Input in) {
    return digest(orders(in).groupBy("product").agg(count("*"), sum("quantity"), max("price")));
  }

  static String join(Input in) {
    Dataset<Row> products =
        session()
            .read()
            .schema("product int, name string, kind string, cents int")
            .csv(in.path(TextData.PRODUCTS));
    return digest(
        orders(in)
            .join(products, "product")
            .groupBy("kind", "country")
            .agg(sum(col("quantity").multiply(col("cents")))));
  }

  private static Dataset<Row> orders(Input in) {
    return session().read().parquet(in.path(TextData.ORDERS_PARQUET));
  }

  private static String revenue(Dataset<Row> orders) {
    int shop = orders.schema().fieldIndex("shop");
    int quantity = orders.schema().fieldIndex("quantity");
    int price = orders.schema().fieldIndex("price");
    return digest(
        orders
            .javaRDD()
            .mapToPair(
                order ->
                    new Tuple2<>(
                        order.getString(shop),
                        order.<Number>getAs(quantity).longValue()
                            * Math.round(100 * order.getDouble(price)))));
  }

  private static String digest(JavaPairRDD<String, Long> amounts) {
    return Digests.inAnyOrder(
        amounts.reduceByKey(Long::sum), pair -> Digests.mix(pair._1().hashCode(), pair._2()));
  }

  private static String digest(Dataset<Row> table) {
    return Digests.inAnyOrder(table.javaRDD(), row -> row.mkString(",").hashCode());
  }
}
