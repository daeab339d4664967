package bulti.api.sql;

import java.math.BigDecimal;
import java.util.Arrays;
import org.apache.spark.SparkRuntimeException;
import org.apache.spark.SparkUnsupportedOperationException;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import scala.runtime.BoxesRunTime;
import scala.runtime.Statics;

/** The loops behind {@link Row}. */
public final class RowValues {
  private static final int SEQUENCE_SEED = "Seq".hashCode();

  private RowValues() {}

  public static int indexOf(Row row, String name) {
    StructType schema = row.schema();
    if (schema == null) {
      throw new SparkUnsupportedOperationException(
          "fieldIndex cannot find `"
              + name
              + "` in a row that has no schema. Read it by position, or take the row from a"
              + " DataFrame.");
    }
    return schema.fieldIndex(name);
  }

  public static Object present(Row row, int index) {
    Object value = row.get(index);
    if (value == null) {
      throw new SparkRuntimeException(
          "ROW_VALUE_IS_NULL",
          "[ROW_VALUE_IS_NULL] The value at index " + index + " is null. Ask isNullAt first.");
    }
    return value;
  }

  public static boolean anyNull(Row row) {
    for (int i = 0; i < row.length(); i++) {
      if (row.isNullAt(i)) {
        return true;
      }
    }
    return false;
  }

  public static @Nullable Object[] valuesOf(Row row) {
    @Nullable Object[] values = new Object[row.length()];
    Arrays.setAll(values, row::get);
    return values;
  }

  public static String join(Row row, String start, String separator, String end) {
    StringBuilder text = new StringBuilder().append(start);
    for (int i = 0; i < row.length(); i++) {
      text.append(i == 0 ? "" : separator).append(row.get(i));
    }
    return text.append(end).toString();
  }

  public static boolean equal(Row row, @Nullable Object other) {
    if (!(other instanceof Row that) || row.length() != that.length()) {
      return false;
    }
    for (int i = row.length() - 1; i >= 0; i--) {
      if (!equalValues(row.get(i), that.get(i))) {
        return false;
      }
    }
    return true;
  }

  /** Spark's hash, except that equal binary and decimal values hash alike, as keys must. */
  public static int hash(Row row) {
    int hash = SEQUENCE_SEED;
    int length = row.length();
    for (int i = 0; i < length; i++) {
      hash = Statics.mix(hash, hashValue(row.get(i)));
    }
    return Statics.finalizeHash(hash, length);
  }

  private static boolean equalValues(@Nullable Object left, @Nullable Object right) {
    if (left == null || right == null) {
      return left == null && right == null;
    } else if (left.equals(right)) {
      return true;
    } else if (left instanceof byte[] bytes) {
      return right instanceof byte[] others && Arrays.equals(bytes, others);
    } else if (left instanceof BigDecimal decimal && right instanceof BigDecimal other) {
      return decimal.compareTo(other) == 0;
    }
    return BoxesRunTime.equals(left, right);
  }

  private static int hashValue(@Nullable Object value) {
    if (value instanceof String text) {
      return text.hashCode();
    } else if (value instanceof byte[] bytes) {
      return Arrays.hashCode(bytes);
    } else if (value instanceof BigDecimal decimal) {
      return decimal.stripTrailingZeros().hashCode();
    }
    return Statics.anyHash(value);
  }
}
