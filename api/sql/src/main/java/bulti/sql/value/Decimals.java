package bulti.sql.value;

import bulti.sql.error.SqlException;
import bulti.sql.type.SqlDecimal;
import java.math.BigDecimal;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/** Keeps decimal numbers within their types. */
public final class Decimals {
  private Decimals() {}

  /** The number rounded half up to the type's scale, or null if it is too large. */
  public static @Nullable BigDecimal fit(BigDecimal number, SqlDecimal type) {
    if (number.scale() != type.scale()) {
      // Exponents are judged first, since rescaling 1e999999999 would never end.
      long wholeDigits = (long) number.precision() - number.scale();
      if (number.signum() == 0 || wholeDigits < -type.scale()) {
        return BigDecimal.ZERO.setScale(type.scale());
      } else if (wholeDigits > type.wholeDigits()) {
        return null;
      }
    }
    BigDecimal scaled = number.setScale(type.scale(), RoundingMode.HALF_UP);
    return scaled.precision() > type.precision() ? null : scaled;
  }

  public static BigDecimal fitOrFail(BigDecimal number, SqlDecimal type) {
    BigDecimal fitted = fit(number, type);
    if (fitted == null) {
      throw new SqlException(
          SqlException.Kind.ARITHMETIC,
          "NUMERIC_VALUE_OUT_OF_RANGE.WITH_SUGGESTION",
          number + " does not fit " + type.sql() + ". Use a wider type.");
    }
    return fitted;
  }
}
