package bulti.sql.value;

import bulti.sql.error.SqlException;
import bulti.sql.type.Primitive;
import bulti.sql.type.SqlArray;
import bulti.sql.type.SqlDecimal;
import bulti.sql.type.SqlStruct;
import bulti.sql.type.SqlType;
import java.io.Serializable;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/** SQL's order of values: NaN is the greatest number, -0.0 is 0.0, and text goes by code point. */
public final class Orderings {
  /** Compares two values of one type, neither of which is null. */
  @FunctionalInterface
  public interface Order extends Comparator<Object>, Serializable {
    /** As {@link #compare}, with null as the least value. */
    default int compareNullable(@Nullable Object left, @Nullable Object right) {
      return left == null || right == null
          ? Boolean.compare(left != null, right != null)
          : compare(left, right);
    }
  }

  private Orderings() {}

  public static Order of(SqlType type) {
    if (type instanceof SqlArray array) {
      Order element = of(array.element());
      return (left, right) ->
          Arrays.compare((Object[]) left, (Object[]) right, element::compareNullable);
    } else if (type instanceof SqlStruct struct) {
      Order[] fields = struct.types().stream().map(Orderings::of).toArray(Order[]::new);
      return (left, right) -> compareFields((Object[]) left, (Object[]) right, fields);
    } else if (type instanceof SqlDecimal) {
      return (left, right) -> ((BigDecimal) left).compareTo((BigDecimal) right);
    } else if (type instanceof Primitive primitive) {
      return switch (primitive) {
        case NULL, BOOLEAN -> (left, right) -> ((Boolean) left).compareTo((Boolean) right);
        case BYTE -> (left, right) -> ((Byte) left).compareTo((Byte) right);
        case SHORT -> (left, right) -> ((Short) left).compareTo((Short) right);
        case INTEGER, DATE -> (left, right) -> ((Integer) left).compareTo((Integer) right);
        case LONG, TIMESTAMP, TIMESTAMP_NTZ ->
            (left, right) -> ((Long) left).compareTo((Long) right);
        case FLOAT -> (left, right) -> Float.compare((Float) left + 0f, (Float) right + 0f);
        case DOUBLE -> (left, right) -> Double.compare((Double) left + 0d, (Double) right + 0d);
        case STRING -> (left, right) -> compareText((String) left, (String) right);
        case BINARY -> (left, right) -> Arrays.compareUnsigned((byte[]) left, (byte[]) right);
      };
    }
    throw SqlException.analysis(
        "DATATYPE_MISMATCH.INVALID_ORDERING_TYPE",
        "Values of " + type.sql() + " cannot be compared or sorted.");
  }

  private static int compareFields(Object[] left, Object[] right, Order[] fields) {
    for (int i = 0; i < fields.length; i++) {
      int order = fields[i].compareNullable(left[i], right[i]);
      if (order != 0) {
        return order;
      }
    }
    return 0;
  }

  private static int compareText(String left, String right) {
    int shared = Math.min(left.length(), right.length());
    for (int i = 0; i < shared; i++) {
      char one = left.charAt(i);
      char other = right.charAt(i);
      if (one != other) {
        boolean high = Character.isSurrogate(one);
        return high == Character.isSurrogate(other) ? one - other : high ? 1 : -1;
      }
    }
    return left.length() - right.length();
  }
}
