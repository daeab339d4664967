package org.apache.spark.sql.catalyst.parser;

import org.apache.spark.sql.AnalysisException;

/** The text of a query, an expression or a type cannot be parsed. */
public class ParseException extends AnalysisException {
  private static final long serialVersionUID = 1;

  /** For Bulti's own classes. */
  public ParseException(String condition, String message) {
    super(condition, message);
  }
}
