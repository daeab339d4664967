package bulti.sql.type;

import bulti.sql.error.SqlException;
import java.math.BigDecimal;

/** Its values are {@link BigDecimal}s of exactly this scale. */
public record SqlDecimal(int precision, int scale) implements SqlType {
  public static final int MOST_DIGITS = 38;

  /** What {@code DECIMAL} means in SQL. */
  public static final SqlDecimal PLAIN = new SqlDecimal(10, 0);

  /** What holds a program's {@link BigDecimal}s. */
  public static final SqlDecimal WIDEST = new SqlDecimal(MOST_DIGITS, 18);

  public SqlDecimal {
    if (precision > MOST_DIGITS) {
      throw new SqlException(
          SqlException.Kind.ARITHMETIC,
          "DECIMAL_PRECISION_EXCEEDS_MAX_PRECISION",
          "A decimal holds at most 38 digits, not " + precision + ".");
    } else if (scale < 0) {
      throw SqlException.analysis(
          "NEGATIVE_SCALE_DISALLOWED", "A decimal's scale cannot be negative: " + scale + ".");
    } else if (scale > precision) {
      throw SqlException.analysis(
          "INVALID_DECIMAL_SCALE",
          "A decimal's scale (" + scale + ") cannot pass its precision (" + precision + ").");
    }
  }

  /** The narrowest type that holds the number. */
  public static SqlDecimal of(BigDecimal number) {
    BigDecimal plain = number.scale() < 0 ? number.setScale(0) : number;
    return new SqlDecimal(Math.max(plain.precision(), plain.scale()), plain.scale());
  }

  /** The type that holds every value of an integral or decimal type. */
  public static SqlDecimal holding(SqlType type) {
    if (type instanceof SqlDecimal decimal) {
      return decimal;
    }
    return switch ((Primitive) type) {
      case BYTE -> new SqlDecimal(3, 0);
      case SHORT -> new SqlDecimal(5, 0);
      case INTEGER -> PLAIN;
      default -> new SqlDecimal(20, 0);
    };
  }

  public static SqlDecimal capped(int precision, int scale) {
    return new SqlDecimal(Math.min(precision, MOST_DIGITS), Math.min(scale, MOST_DIGITS));
  }

  /** The number of digits before the point. */
  public int wholeDigits() {
    return precision - scale;
  }

  @Override
  public String typeName() {
    return "decimal(" + precision + "," + scale + ")";
  }

  @Override
  public String simpleString(int mostFields) {
    return typeName();
  }
}
