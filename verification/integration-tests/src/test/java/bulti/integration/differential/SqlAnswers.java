package bulti.integration.differential;

import java.io.PrintWriter;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import scala.Product;

/**
 * Runs each line of a file as SQL, on Spark or on Bulti, and writes a line for each: the schema and
 * the rows, or the class of the error. A line that begins with a setting's key changes that, and
 * one that names some {@link DatasetSteps} takes those.
 */
public final class SqlAnswers {
  private static final Pattern CONDITION = Pattern.compile("^\\s*\\[([A-Z_]+)");

  private SqlAnswers() {}

  public static void main(String[] arguments) throws Exception {
    try (SparkSession spark = SparkSession.builder().getOrCreate();
        PrintWriter out = new PrintWriter(Files.newBufferedWriter(Path.of(arguments[1])))) {
      spark.sparkContext().setLogLevel("OFF");
      spark.conf().set("spark.sql.datetime.java8API.enabled", true);
      for (String line : Files.readAllLines(Path.of(arguments[0]))) {
        if (line.startsWith("spark.")) {
          spark.conf().set(line.split("=")[0], line.split("=")[1]);
          out.println("set");
        } else {
          out.println(answer(spark, line).replace("\n", "\\n").replace("\r", "\\r"));
        }
      }
    }
  }

  private static String answer(SparkSession spark, String query) {
    try {
      Dataset<?> result =
          DatasetSteps.ALL.containsKey(query)
              ? DatasetSteps.ALL.get(query).apply(spark.table("sales"), spark.table("customers"))
              : spark.sql(query);
      List<String> rows = new ArrayList<>();
      result.collectAsList().forEach(row -> rows.add(text(row)));
      if (!query.matches(".* ORDER BY [^()]*(\\([^()]*\\)[^()]*)*")) {
        Collections.sort(rows);
      }
      return result.schema().treeString().replaceAll("\\s*\\|[-| ]*", " ").strip() + " => " + rows;
    } catch (Exception e) {
      return "fails: " + condition(e);
    }
  }

  private static String condition(Throwable failure) {
    Matcher named = CONDITION.matcher(String.valueOf(failure.getMessage()));
    if (named.find()) {
      return named.group(1);
    }
    return failure.getCause() == null
        ? failure.getClass().getSimpleName()
        : condition(failure.getCause());
  }

  private static String text(Object value) {
    List<String> parts = new ArrayList<>();
    if (value instanceof Row row) {
      for (int i = 0; i < row.size(); i++) {
        parts.add(text(row.get(i)));
      }
    } else if (value instanceof scala.collection.Iterable<?> elements) {
      elements.foreach(element -> parts.add(text(element)));
      if (value instanceof scala.collection.Map) {
        Collections.sort(parts);
      }
    } else if (value instanceof Product entry) {
      return text(entry.productElement(0)) + ":" + text(entry.productElement(1));
    } else if (value instanceof byte[] bytes) {
      return HexFormat.of().formatHex(bytes);
    } else if (value instanceof BigDecimal number) {
      return number.toPlainString();
    } else {
      return value instanceof String ? "'" + value + "'" : String.valueOf(value);
    }
    return parts.toString();
  }
}
