package bulti.benchmarks.jobs;

import java.io.Serializable;
import java.util.Iterator;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import scala.Tuple2;

/** Where a job's records come from: a generated file, or a seeded generator in the tasks. */
record Input(JavaSparkContext context, String data, double scale) {
  static final int PARTITIONS = 8;

  /** Makes the record with this number. */
  interface Generator<T> extends Serializable {
    T make(long number, SplittableRandom random);
  }

  int scaled(int count) {
    return TextData.scaled(count, scale);
  }

  JavaRDD<String> lines(TextData file) {
    return context.textFile(path(file), PARTITIONS);
  }

  String path(TextData file) {
    return data + "/" + file.fileName(scale);
  }

  <K, V> JavaPairRDD<K, V> pairs(int count, Generator<Tuple2<K, V>> generator) {
    return JavaPairRDD.fromJavaRDD(records(count, PARTITIONS, generator));
  }

  /** Scales {@code count}, which also seeds the generator: two sources differ if their sizes do. */
  <T> JavaRDD<T> records(int count, int partitions, Generator<T> generator) {
    long each = Math.max(1, scaled(count) / partitions);
    return context
        .parallelize(IntStream.range(0, partitions).boxed().toList(), partitions)
        .flatMap(
            partition -> generate(generator, partition * each, each, 1000L * count + partition));
  }

  private static <T> Iterator<T> generate(
      Generator<T> generator, long first, long count, long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    return new Iterator<>() {
      private long made;

      @Override
      public boolean hasNext() {
        return made < count;
      }

      @Override
      public T next() {
        return generator.make(first + made++, random);
      }
    };
  }
}
