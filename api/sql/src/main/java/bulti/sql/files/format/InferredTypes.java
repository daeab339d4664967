package bulti.sql.files.format;

import bulti.sql.type.Primitive;
import bulti.sql.type.SqlDecimal;
import bulti.sql.type.SqlType;
import java.math.BigDecimal;

/** Joins the types that the values of one column suggest. */
public final class InferredTypes {
  private InferredTypes() {}

  /** The narrowest type for values of both: a string unless they agree or are numbers. */
  public static SqlType widest(SqlType one, SqlType other) {
    if (one.equals(other) || other == Primitive.NULL) {
      return one;
    } else if (one == Primitive.NULL) {
      return other;
    } else if (!one.isNumeric() || !other.isNumeric()) {
      return Primitive.STRING;
    } else if (one.isFloating() || other.isFloating()) {
      return Primitive.DOUBLE;
    } else if (one.isIntegral() && other.isIntegral()) {
      return Primitive.LONG;
    }
    SqlDecimal left = SqlDecimal.holding(one);
    SqlDecimal right = SqlDecimal.holding(other);
    int scale = Math.max(left.scale(), right.scale());
    return decimalOrDouble(Math.max(left.wholeDigits(), right.wholeDigits()), scale);
  }

  /** The decimal type that just holds the number, or a double if none does. */
  public static SqlType holding(BigDecimal number) {
    long wholeDigits = Math.max(0, (long) number.precision() - number.scale());
    return decimalOrDouble(wholeDigits, Math.max(0, number.scale()));
  }

  private static SqlType decimalOrDouble(long wholeDigits, int scale) {
    return wholeDigits + scale > SqlDecimal.MOST_DIGITS
        ? Primitive.DOUBLE
        : new SqlDecimal((int) wholeDigits + scale, scale);
  }
}
