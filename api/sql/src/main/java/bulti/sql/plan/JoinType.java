package bulti.sql.plan;

import bulti.sql.error.SqlException;
import java.util.Locale;

/** Which rows of its sides a join gives. */
public enum JoinType {
  INNER,
  CROSS,
  LEFT,
  RIGHT,
  FULL,
  /** The left rows that have a match. */
  SEMI,
  /** The left rows that have none. */
  ANTI;

  public static JoinType named(String name) {
    return switch (name.toLowerCase(Locale.ROOT).replace("_", "")) {
      case "inner" -> INNER;
      case "cross" -> CROSS;
      case "left", "leftouter" -> LEFT;
      case "right", "rightouter" -> RIGHT;
      case "outer", "full", "fullouter" -> FULL;
      case "semi", "leftsemi" -> SEMI;
      case "anti", "leftanti" -> ANTI;
      default ->
          throw SqlException.analysis(
              "UNSUPPORTED_JOIN_TYPE",
              "Unsupported join type '"
                  + name
                  + "'. Use inner, cross, left, right, full, left_semi or left_anti.");
    };
  }

  /** Whether a left row without a match is given with nulls for the right. */
  public boolean padsRight() {
    return this == LEFT || this == FULL;
  }

  public boolean padsLeft() {
    return this == RIGHT || this == FULL;
  }

  public boolean givesOnlyLeft() {
    return this == SEMI || this == ANTI;
  }
}
