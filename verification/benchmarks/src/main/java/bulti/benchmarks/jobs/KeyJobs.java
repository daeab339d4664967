package bulti.benchmarks.jobs;

import static bulti.benchmarks.jobs.Digests.mix;

import java.io.Serializable;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.apache.spark.api.java.JavaPairRDD;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** Sums and groups under keys that are neither short words nor numbers, nor evenly spread. */
final class KeyJobs {
  private static final String[] CITIES =
      IntStream.range(0, 700).mapToObj(TextData::word).toArray(String[]::new);

  record Cell(String city, int day) implements Serializable {}

  static final class Route implements Serializable {
    final String from;
    final String to;
    final int line;

    Route(String from, String to, int line) {
      this.from = from;
      this.to = to;
      this.line = line;
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Route route
          && from.equals(route.from)
          && to.equals(route.to)
          && line == route.line;
    }

    @Override
    public int hashCode() {
      return Objects.hash(from, to, line);
    }
  }

  private KeyJobs() {}

  static String city(SplittableRandom random) {
    return city(random.nextInt(CITIES.length));
  }

  static String city(int number) {
    return CITIES[number % CITIES.length];
  }

  static String longKeys(Input in) {
    int pages = in.scaled(400_000);
    return sum(
        in,
        6_000_000,
        (number, random) ->
            "https://shop.example.org/catalog/outdoor/tents/item-"
                + random.nextInt(pages)
                + "?source=newsletter");
  }

  static String nonLatinKeys(Input in) {
    int words = in.scaled(1_000_000);
    return sum(
        in,
        17_000_000,
        (number, random) -> {
          int word = TextData.popular(words, random);
          StringBuilder text = new StringBuilder();
          for (int rest = word + 1; rest > 0; rest /= 12) {
            text.append((char) ((word % 2 == 0 ? '가' : 'д') + rest % 12));
          }
          return text.toString();
        });
  }

  static String tupleKeys(Input in) {
    int days = in.scaled(600);
    return sum(in, 7_000_000, (number, random) -> new Tuple2<>(city(random), random.nextInt(days)));
  }

  static String recordKeys(Input in) {
    int days = in.scaled(600);
    return sum(in, 7_000_000, (number, random) -> new Cell(city(random), random.nextInt(days)));
  }

  static String classKeys(Input in) {
    int lines = in.scaled(30);
    return sum(
        in,
        7_000_000,
        (number, random) ->
            new Route(city(random), CITIES[random.nextInt(20)], random.nextInt(lines)));
  }

  static String distinctKeys(Input in) {
    return sum(
        in,
        6_000_000,
        (number, random) -> Long.toString(mix(number - number % 20 / 19, 0) >>> 4, 36));
  }

  static String skewedKeys(Input in) {
    int accounts = in.scaled(500_000);
    JavaPairRDD<Integer, Iterable<Long>> groups =
        in.<Integer, Long>pairs(
                20_000_000,
                (number, random) ->
                    new Tuple2<>(
                        random.nextBoolean() ? 0 : TextData.popular(accounts, random), number))
            .groupByKey();
    return Digests.inAnyOrder(groups, group -> mix(group._1(), total(group._2())));
  }

  static long total(Iterable<? extends Number> numbers) {
    long total = 0;
    for (Number number : numbers) {
      total += number.longValue();
    }
    return total;
  }

  private static <K> String sum(Input in, int count, Input.Generator<K> keys) {
    JavaPairRDD<K, Long> sums =
        in.<K, Long>pairs(
                count, (number, random) -> new Tuple2<>(keys.make(number, random), number % 1000))
            .reduceByKey(Long::sum);
    return Digests.inAnyOrder(sums, sum -> mix(sum._1().hashCode(), sum._2()));
  }
}
