package bulti.benchmarks.jobs;

import static bulti.benchmarks.jobs.Digests.mix;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.storage.StorageLevel;
import scala.Tuple2;

/** Shuffles and caches values that are nested, of several classes, or too many for the heap. */
final class ValueJobs {
  private static final int BLOCK_BYTES = 1024;

  enum Status {
    OPEN,
    PAID
  }

  static final class Address implements Serializable {
    String city = "";
    int number;
  }

  static final class Line implements Serializable {
    long product;
    int quantity;
    double price;
  }

  static final class Invoice implements Serializable {
    final Address address = new Address();
    final List<Line> lines = new ArrayList<>();
    final Map<String, Integer> tags = new HashMap<>();
    final Status status;

    Invoice(SplittableRandom random) {
      status = random.nextBoolean() ? Status.OPEN : Status.PAID;
      address.city = KeyJobs.city(random);
      address.number = random.nextInt(200);
      for (int i = random.nextInt(1, 6); i > 0; i--) {
        Line line = new Line();
        line.product = random.nextInt(1_000_000);
        line.quantity = i;
        line.price = random.nextInt(10_000) / 100.0;
        lines.add(line);
      }
      tags.put("channel", random.nextInt(4));
      tags.put(KeyJobs.city(random), 1);
    }

    long fingerprint() {
      long hash =
          mix(address.city.hashCode() + address.number, tags.hashCode() + status.name().hashCode());
      for (Line line : lines) {
        hash = mix(hash + line.product, (long) (line.quantity * line.price));
      }
      return hash;
    }
  }

  static class Reading implements Serializable {
    final long time;
    final double level;
    final String place;

    Reading(long time, SplittableRandom random) {
      this.time = time;
      level = random.nextInt(1000) / 8.0;
      place = KeyJobs.city(random);
    }

    long fingerprint() {
      return mix(time + place.hashCode(), (long) level);
    }
  }

  static final class Alarm extends Reading {
    final short severity;

    Alarm(long time, SplittableRandom random) {
      super(time, random);
      severity = (short) random.nextInt(5);
    }

    @Override
    long fingerprint() {
      return super.fingerprint() + severity;
    }
  }

  private ValueJobs() {}

  static String nestedValues(Input in) {
    int customers = in.scaled(200_000);
    JavaPairRDD<Integer, Iterable<Invoice>> groups =
        in.<Integer, Invoice>pairs(
                2_500_000,
                (number, random) -> new Tuple2<>(random.nextInt(customers), new Invoice(random)))
            .groupByKey();
    return Digests.inAnyOrder(groups, group -> mix(group._1(), fingerprintAll(group._2())));
  }

  static String mixedClasses(Input in) {
    int keys = in.scaled(300_000);
    JavaPairRDD<Object, Iterable<Object>> groups =
        in.<Object, Object>pairs(
                7_000_000,
                (number, random) ->
                    new Tuple2<>(anyKey(random.nextInt(keys)), anyValue(number, random)))
            .groupByKey();
    return Digests.inAnyOrder(
        groups, group -> mix(group._1().hashCode(), fingerprintAll(group._2())));
  }

  static String serializedCache(Input in) {
    JavaRDD<Reading> readings =
        in.records(10_000_000, Input.PARTITIONS, Reading::new)
            .persist(StorageLevel.MEMORY_ONLY_SER());
    StringBuilder answer = new StringBuilder();
    for (int round = 0; round < 8; round++) {
      int threshold = 15 * round;
      answer.append(
          Digests.inAnyOrder(
              readings.filter(reading -> reading.level > threshold), Reading::fingerprint));
    }
    return Integer.toHexString(answer.toString().hashCode());
  }

  static String fiveHeaps(Input in) {
    int blocks = (int) (5 * ((long) Workload.SMALL_HEAP_MEBIBYTES << 20) / BLOCK_BYTES);
    int keys = in.scaled(blocks / 10);
    JavaRDD<Tuple2<Integer, long[]>> rows =
        in.records(
            blocks,
            2 * Input.PARTITIONS,
            (number, random) -> new Tuple2<>(random.nextInt(keys), block(random)));
    return Digests.inAnyOrder(
        JavaPairRDD.fromJavaRDD(rows).groupByKey(),
        group -> mix(group._1(), fingerprintAll(group._2())));
  }

  /** Small numbers, which compress about as well as a table's rows do. */
  private static long[] block(SplittableRandom random) {
    long[] block = new long[BLOCK_BYTES / Long.BYTES];
    for (int i = 0; i < block.length; i += 4) {
      block[i] = random.nextLong();
    }
    return block;
  }

  private static Object anyKey(int number) {
    return switch (number % 4) {
      case 0 -> Integer.valueOf(number);
      case 1 -> Long.valueOf(number);
      case 2 -> "key" + number;
      default -> new Tuple2<>("key", number);
    };
  }

  private static Object anyValue(long number, SplittableRandom random) {
    return switch (random.nextInt(5)) {
      case 0 -> new Reading(number, random);
      case 1 -> new Alarm(number, random);
      case 2 -> KeyJobs.city(random);
      case 3 -> new long[] {number, 1};
      default -> Double.valueOf(number / 4.0);
    };
  }

  private static long fingerprintAll(Iterable<?> values) {
    long sum = 0;
    for (Object value : values) {
      if (value instanceof Reading reading) {
        sum += reading.fingerprint();
      } else if (value instanceof Invoice invoice) {
        sum += invoice.fingerprint();
      } else if (value instanceof long[] numbers) {
        for (long number : numbers) {
          sum += number;
        }
      } else {
        sum += value.hashCode();
      }
    }
    return sum;
  }
}
