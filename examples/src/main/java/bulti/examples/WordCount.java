package bulti.examples;

import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import scala.Tuple2;

/** Prints the ten most frequent words of some text. */
public final class WordCount {
  private static final Pattern WORD = Pattern.compile("\\p{L}[\\p{L}\\p{M}]*");

  private WordCount() {}

  public static void main(String[] arguments) throws IOException {
    Inputs.require(arguments, 1, "WordCount FILE");
    try (JavaSparkContext sc = new JavaSparkContext(new SparkConf().setAppName("WordCount"))) {
      topWords(Inputs.lines(sc, arguments[0]), 10).forEach(System.out::println);
    }
  }

  static List<Count> topWords(JavaRDD<String> lines, int wanted) {
    return lines
        .flatMap(line -> WORD.matcher(line).results().map(found -> found.group()).iterator())
        .mapToPair(word -> new Tuple2<>(word.toLowerCase(Locale.ROOT), 1L))
        .reduceByKey(Long::sum)
        .map(Count::of)
        .takeOrdered(wanted);
  }
}
