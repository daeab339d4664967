package bulti.training;

import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.util.LongAccumulator;
import scala.Tuple2;

/** Takes a few records down each of the engine's usual paths. */
public final class SampleJob {
  private record Word(String text, int length) implements Serializable {}

  private SampleJob() {}

  public static void main(String[] arguments) throws IOException {
    Path folder = Path.of(arguments[0]);
    Path input = Files.createDirectory(folder.resolve("input"));
    Files.write(input.resolve("text"), List.of("a spark flies", "a fire follows"));
    try (JavaSparkContext context = new JavaSparkContext(new SparkConf())) {
      Broadcast<List<String>> dull = context.broadcast(List.of("a"));
      LongAccumulator seen = context.sc().longAccumulator("words");
      JavaRDD<String> words =
          context
              .textFile(input.toUri().toString())
              .flatMap(line -> Arrays.asList(line.split(" ")).iterator())
              .filter(word -> !dull.value().contains(word))
              .cache();
      words.foreach(word -> seen.add(1));
      JavaPairRDD<String, Long> counts =
          words.mapToPair(word -> new Tuple2<>(word, 1L)).reduceByKey(Long::sum);
      JavaPairRDD<String, Word> objects =
          words.distinct().mapToPair(word -> new Tuple2<>(word, new Word(word, word.length())));
      counts.join(objects).sortByKey().saveAsTextFile(folder.resolve("output").toUri().toString());
      System.out.println(objects.values().groupBy(Word::length).collectAsMap());
      System.out.println(counts.take(1));
      // Enough records for their codec to be compiled.
      JavaRDD<Integer> many = context.parallelize(Collections.nCopies(5000, 1), 1);
      System.out.println(many.map(n -> new Word("a", n)).groupBy(Word::length).count());
      System.out.println(
          context.parallelize(List.of(1, 2, 3)).map(n -> n * n).reduce(Integer::sum));
    }
  }
}
