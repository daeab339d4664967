package bulti.sql.plan;

import java.io.Serializable;

/** A condition simple enough for a file's statistics. Columns are positions in the schema. */
public sealed interface ColumnFilter extends Serializable {
  /** How a column stands to a value. None holds for a null. */
  enum Sign {
    EQUAL,
    NOT_EQUAL,
    LESS,
    LESS_OR_EQUAL,
    GREATER,
    GREATER_OR_EQUAL
  }

  /**
   * The value has the column's type. NaN is the greatest number, -0.0 equals 0.0, and strings are
   * ordered by their UTF-8 bytes.
   */
  record Compare(int column, Sign sign, Object value) implements ColumnFilter {}

  record IsNull(int column) implements ColumnFilter {}

  record IsNotNull(int column) implements ColumnFilter {}

  record And(ColumnFilter left, ColumnFilter right) implements ColumnFilter {}

  record Or(ColumnFilter left, ColumnFilter right) implements ColumnFilter {}
}
