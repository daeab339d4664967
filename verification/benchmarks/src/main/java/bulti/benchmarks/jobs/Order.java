package bulti.benchmarks.jobs;

import java.io.IOException;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.SplittableRandom;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;

/** A row of the jobs on files of rows. */
record Order(
    long id, int product, String shop, String country, int quantity, double price, LocalDate day) {
  static final String HEADER = "id,product,shop,country,quantity,price,day";
  static final String SCHEMA =
      "id long, product int, shop string, country string, quantity int, price double, day date";

  private static final String[] SHOPS = new String[5000];
  private static final int COUNTRIES = 20;
  private static final int FIRST_DAY = 19_000;

  static {
    Arrays.setAll(SHOPS, TextData::word);
  }

  static Order random(long id, int products, SplittableRandom random) {
    return new Order(
        id,
        random.nextInt(products),
        SHOPS[random.nextInt(SHOPS.length)],
        SHOPS[random.nextInt(COUNTRIES)],
        random.nextInt(1, 10),
        random.nextInt(50, 2_000_000) / 100.0,
        LocalDate.ofEpochDay(FIRST_DAY + random.nextInt(1000)));
  }

  /** With parquet-java's own writer, so that the file is neither engine's. */
  static void writeParquet(Path file, int count, int products, SplittableRandom random)
      throws IOException {
    MessageType schema =
        MessageTypeParser.parseMessageType(
            """
            message orders {
              optional int64 id; optional int32 product; optional binary shop (STRING);
              optional binary country (STRING); optional int32 quantity; optional double price;
              optional int32 day (DATE);
            }""");
    try (ParquetWriter<Group> out =
        ExampleParquetWriter.builder(new LocalOutputFile(file))
            .withType(schema)
            .withCompressionCodec(CompressionCodecName.SNAPPY)
            .withRowGroupSize(16L << 20)
            .build()) {
      for (int id = 0; id < count; id++) {
        Order order = random(id, products, random);
        out.write(
            new SimpleGroup(schema)
                .append("id", order.id)
                .append("product", order.product)
                .append("shop", order.shop)
                .append("country", order.country)
                .append("quantity", order.quantity)
                .append("price", order.price)
                .append("day", (int) order.day.toEpochDay()));
      }
    }
  }

  String csv() {
    return id + "," + product + "," + shop + "," + country + "," + quantity + "," + price + ","
        + day;
  }

  String json() {
    return "{\"id\":%s,\"product\":%s,\"shop\":\"%s\",\"country\":\"%s\",\"quantity\":%s,\"price\":%s,\"day\":\"%s\"}"
        .formatted(id, product, shop, country, quantity, price, day);
  }
}
