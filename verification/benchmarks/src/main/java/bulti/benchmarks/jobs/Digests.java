package bulti.benchmarks.jobs;

import java.io.Serializable;
import java.util.List;
import java.util.Locale;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaRDDLike;
import org.apache.spark.api.java.JavaSparkContext;

/** Boils a result down to a line that two engines can be compared by, looking at every record. */
final class Digests {
  private static final long BASE = 0x9E3779B97F4A7C15L;

  /** A number that depends on all that matters in a record. */
  interface Fingerprint<T> extends Serializable {
    long of(T record);
  }

  private Digests() {}

  static <T> String inAnyOrder(JavaRDDLike<T, ?> records, Fingerprint<T> fingerprint) {
    return fold(records, fingerprint, 1);
  }

  /** Depends on the order of the records, and not on where their partitions end. */
  static <T> String inOrder(JavaRDDLike<T, ?> records, Fingerprint<T> fingerprint) {
    return fold(records, fingerprint, BASE);
  }

  /** Of the lines that {@code saveAsTextFile} wrote, in order. */
  static String ofSavedLines(JavaSparkContext context, String folder, int parts) {
    JavaRDD<String> saved = context.emptyRDD();
    for (int part = 0; part < parts; part++) {
      String file = String.format(Locale.ROOT, "%s/part-%05d", folder, part);
      saved = saved.union(context.textFile(file, 1));
    }
    return inOrder(saved, String::hashCode);
  }

  static long mix(long first, long second) {
    long bits = (first * BASE + second) * 0xBF58476D1CE4E5B9L;
    return bits ^ bits >>> 31;
  }

  private static <T> String fold(JavaRDDLike<T, ?> records, Fingerprint<T> fingerprint, long base) {
    List<long[]> partitions =
        records
            .mapPartitions(
                partition -> {
                  long count = 0;
                  long sum = 0;
                  long power = 1;
                  for (; partition.hasNext(); count++, power *= base) {
                    sum = sum * base + mix(fingerprint.of(partition.next()), 1);
                  }
                  return List.of(new long[] {count, sum, power}).iterator();
                })
            .collect();
    long count = 0;
    long sum = 0;
    for (long[] partition : partitions) {
      count += partition[0];
      sum = sum * partition[2] + partition[1];
    }
    return count + " records, " + Long.toHexString(sum);
  }
}
