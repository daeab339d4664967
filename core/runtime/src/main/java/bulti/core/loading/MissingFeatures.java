package bulti.core.loading;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Says in a sentence which part of Spark a program reached for that Bulti does not have. */
public final class MissingFeatures {
  private static final String SPARK = "org.apache.spark.";
  private static final String ADVICE =
      " Bulti runs programs that use Spark's Java RDD API; run this one on Apache Spark.";

  private MissingFeatures() {}

  /** The same failure with a sentence for a message, if a missing part of Spark caused it. */
  public static LinkageError explain(LinkageError error) {
    String subject = Objects.toString(error.getMessage(), "").replace('/', '.');
    LinkageError explained;
    if (error instanceof NoClassDefFoundError && subject.indexOf(' ') < 0) {
      // A field's type is reported as a descriptor.
      String sentence = explainClass(subject.replaceFirst("^\\[*L(.*);$", "$1"));
      if (sentence == null) {
        return error;
      }
      explained = new NoClassDefFoundError(sentence);
    } else if (error instanceof NoSuchMethodError && isSparkMethod(subject)) {
      explained =
          new NoSuchMethodError(
              subject + " belongs to Spark's Scala API or internals, which Bulti lacks." + ADVICE);
    } else {
      return error;
    }
    explained.setStackTrace(error.getStackTrace());
    return explained;
  }

  /** The sentence for a class that was not found, or null if it is none of Spark's. */
  static @Nullable String explainClass(String name) {
    if (!name.startsWith(SPARK)) {
      return null;
    }
    String rest = name.substring(SPARK.length());
    String feature =
        switch (rest.substring(0, Math.max(0, rest.indexOf('.')))) {
          case "sql" -> "Spark SQL and DataFrames";
          case "streaming" -> "Spark Streaming";
          case "ml", "mllib" -> "MLlib";
          case "graphx" -> "GraphX";
          default -> "Spark's Scala API or internals";
        };
    return name + " belongs to " + feature + ", which Bulti lacks." + ADVICE;
  }

  /** The JVM words a method as {@code 'result owner.name(parameters)'}. */
  private static boolean isSparkMethod(String method) {
    return method.startsWith(SPARK, method.indexOf(' ') + 1);
  }
}
