package bulti.examples;

import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.util.LongAccumulator;
import scala.Tuple2;

/** Answers several questions about a web server's access log, which it parses once and caches. */
public final class LogAnalysis {
  private static final Pattern COMMON_LOG_FORMAT =
      Pattern.compile("(\\S+) \\S+ \\S+ \\[[^]]*] \"\\S+ (\\S+)[^\"]*\" (\\d{3}) (\\d{1,18}|-).*");

  private LogAnalysis() {}

  record Request(String client, String path, int status, long bytes) implements Serializable {}

  record Report(
      long requests, long unreadable, long bytes, List<Count> paths, List<Count> failing) {}

  public static void main(String[] arguments) throws IOException {
    Inputs.require(arguments, 1, "LogAnalysis ACCESS_LOG");
    try (JavaSparkContext sc = new JavaSparkContext(new SparkConf().setAppName("LogAnalysis"))) {
      Report report = analyze(sc, Inputs.lines(sc, arguments[0]));
      System.out.println("Requests: " + report.requests());
      System.out.println("Unreadable lines: " + report.unreadable());
      System.out.println("Bytes sent: " + report.bytes());
      System.out.println("Most requested paths:");
      report.paths().forEach(System.out::println);
      System.out.println("Clients with the most errors:");
      report.failing().forEach(System.out::println);
    }
  }

  static Report analyze(JavaSparkContext sc, JavaRDD<String> lines) {
    LongAccumulator unreadable = sc.sc().longAccumulator("unreadable lines");
    JavaRDD<Request> requests = lines.flatMap(line -> parse(line, unreadable).iterator()).cache();
    long count = requests.count();
    return new Report(
        count,
        unreadable.sum(),
        requests.map(Request::bytes).fold(0L, Long::sum),
        mostFrequent(requests.map(Request::path)),
        mostFrequent(requests.filter(request -> request.status() >= 400).map(Request::client)));
  }

  private static List<Request> parse(String line, LongAccumulator unreadable) {
    Matcher fields = COMMON_LOG_FORMAT.matcher(line);
    if (!fields.matches()) {
      unreadable.add(1);
      return List.of();
    }
    int status = Integer.parseInt(fields.group(3));
    long bytes = fields.group(4).equals("-") ? 0 : Long.parseLong(fields.group(4));
    return List.of(new Request(fields.group(1), fields.group(2), status, bytes));
  }

  private static List<Count> mostFrequent(JavaRDD<String> names) {
    return names
        .mapToPair(name -> new Tuple2<>(name, 1L))
        .reduceByKey(Long::sum)
        .map(Count::of)
        .takeOrdered(5);
  }
}
