package org.apache.spark.sql;

import org.apache.spark.SparkThrowable;
import scala.Option;

/** A query is wrong, or asks for what Bulti lacks. It is a checked exception that few declare. */
public class AnalysisException extends Exception implements SparkThrowable {
  private static final long serialVersionUID = 1;

  private final String condition;

  /** For Bulti's own classes. */
  public AnalysisException(String condition, String message) {
    super(message);
    this.condition = condition;
  }

  @Override
  public String getCondition() {
    return condition;
  }

  public Option<String> errorClass() {
    return Option.apply(condition);
  }

  public String message() {
    return String.valueOf(getMessage());
  }

  public String getSimpleMessage() {
    return message();
  }
}
