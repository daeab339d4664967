package bulti.api.sql;

import bulti.api.FailureTranslator;
import bulti.sql.error.SqlException;
import org.apache.spark.SparkArithmeticException;
import org.apache.spark.SparkArrayIndexOutOfBoundsException;
import org.apache.spark.SparkDateTimeException;
import org.apache.spark.SparkException;
import org.apache.spark.SparkIllegalArgumentException;
import org.apache.spark.SparkNumberFormatException;
import org.apache.spark.SparkRuntimeException;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.catalyst.parser.ParseException;
import org.jspecify.annotations.Nullable;

/** Gives the engine's failures the classes that Spark's programs catch. */
public final class SqlFailures implements FailureTranslator {
  /** A query's failure in a task is thrown as itself, also by an action of an RDD. */
  @Override
  public @Nullable Exception translate(Throwable taskFailure) {
    return taskFailure instanceof SqlException failure ? toSpark(failure) : null;
  }

  public static Exception toSpark(SqlException failure) {
    String condition = failure.condition();
    String message = String.valueOf(failure.getMessage());
    Exception translated =
        switch (failure.kind()) {
          case ANALYSIS -> new AnalysisException(condition, message);
          case PARSE -> new ParseException(condition, message);
          case ARITHMETIC -> new SparkArithmeticException(condition, message);
          case NUMBER_FORMAT -> new SparkNumberFormatException(condition, message);
          case DATE_TIME -> new SparkDateTimeException(condition, message);
          case ARRAY_INDEX -> new SparkArrayIndexOutOfBoundsException(condition, message);
          case ILLEGAL_ARGUMENT -> new SparkIllegalArgumentException(condition, message);
          case RUNTIME -> new SparkRuntimeException(condition, message);
          case USER_FUNCTION -> new SparkException(message, failure.getCause(), condition);
        };
    if (failure.getCause() != null && translated.getCause() == null) {
      translated.initCause(failure.getCause());
    }
    return translated;
  }
}
