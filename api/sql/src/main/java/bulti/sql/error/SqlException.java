package bulti.sql.error;

import org.jspecify.annotations.Nullable;

/** A query's failure. A face throws in its place the exception that its {@link Kind} stands for. */
public final class SqlException extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** The families of exceptions that programs catch. */
  public enum Kind {
    ANALYSIS,
    PARSE,
    ARITHMETIC,
    NUMBER_FORMAT,
    DATE_TIME,
    ARRAY_INDEX,
    ILLEGAL_ARGUMENT,
    RUNTIME,
    /** A user's function threw the cause. */
    USER_FUNCTION
  }

  private final Kind kind;
  private final String condition;

  public SqlException(Kind kind, String condition, String message) {
    this(kind, condition, message, null);
  }

  public SqlException(Kind kind, String condition, String message, @Nullable Throwable cause) {
    super("[" + condition + "] " + message, cause);
    this.kind = kind;
    this.condition = condition;
  }

  public static SqlException analysis(String condition, String message) {
    return new SqlException(Kind.ANALYSIS, condition, message);
  }

  public static SqlException runtime(String condition, String message) {
    return new SqlException(Kind.RUNTIME, condition, message);
  }

  /**
   * Refuses a part of Spark SQL that Bulti lacks.
   *
   * @param feature the subject of the sentence, such as "The PIVOT clause"
   */
  public static SqlException unsupported(String feature) {
    return analysis(
        "UNSUPPORTED_FEATURE",
        feature + " is not in the part of Spark SQL that Bulti has: see docs/spark-session.md.");
  }

  public Kind kind() {
    return kind;
  }

  /** The message without its condition. */
  public String sentence() {
    return String.valueOf(getMessage()).substring(condition.length() + "[] ".length());
  }

  /** Spark's name for the error, such as {@code CAST_INVALID_INPUT}. */
  public String condition() {
    return condition;
  }
}
