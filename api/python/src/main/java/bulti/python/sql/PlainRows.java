package bulti.python.sql;

import bulti.core.function.Cursor;
import bulti.python.wire.PlainPickles;
import bulti.sql.type.MapValue;
import bulti.sql.type.Primitive;
import bulti.sql.type.SqlArray;
import bulti.sql.type.SqlDecimal;
import bulti.sql.type.SqlMap;
import bulti.sql.type.SqlStruct;
import bulti.sql.type.SqlType;
import bulti.sql.value.Decimals;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import net.razorvine.pickle.Unpickler;
import org.jspecify.annotations.Nullable;

/**
 * The engine's values as those that plain pickles hold, and back. A decimal is its text, a struct a
 * tuple, an array a list, and a map its keys and its values. {@code pyspark/sql/_values.py} is the
 * other side.
 */
final class PlainRows {
  private static final int FRAME_ROWS = 1024;
  private static final int FRAME_BYTES = 256 << 10;

  private PlainRows() {}

  /** Frames of rows. Each is cut by its number of rows and their size, so a rerun repeats it. */
  static Iterator<@Nullable Object> frames(Iterator<?> rows, SqlStruct schema) {
    return new Cursor() {
      @Override
      protected Object advance() {
        List<@Nullable Object> some = new ArrayList<>();
        for (long size = 0; size < FRAME_BYTES && some.size() < FRAME_ROWS && rows.hasNext(); ) {
          Object row = rows.next();
          size += size(row);
          some.add(toPlain(row, schema));
        }
        return some.isEmpty() ? END : PlainPickles.of(some);
      }
    };
  }

  /** The values that frames hold. */
  static Iterator<@Nullable Object> values(Iterator<?> frames, SqlType type) {
    return new Cursor() {
      private Iterator<?> some = Collections.emptyIterator();

      @Override
      protected @Nullable Object advance() {
        while (!some.hasNext() && frames.hasNext()) {
          try {
            some = ((List<?>) new Unpickler().loads((byte[]) frames.next())).iterator();
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
        }
        return some.hasNext() ? fromPlain(some.next(), type) : END;
      }
    };
  }

  static @Nullable Object toPlain(@Nullable Object value, SqlType type) {
    if (value == null) {
      return null;
    } else if (type instanceof SqlStruct struct) {
      @Nullable Object[] plain = new Object[struct.size()];
      for (int i = 0; i < plain.length; i++) {
        plain[i] = toPlain(((Object[]) value)[i], struct.field(i).type());
      }
      return plain;
    } else if (type instanceof SqlArray array) {
      return listed((Object[]) value, array.element());
    } else if (type instanceof SqlMap map) {
      MapValue entries = (MapValue) value;
      return List.of(listed(entries.keys(), map.key()), listed(entries.values(), map.value()));
    } else if (value instanceof BigDecimal decimal) {
      return decimal.toString();
    } else if (value instanceof Float number) {
      return number.doubleValue();
    }
    return value instanceof Byte || value instanceof Short ? ((Number) value).intValue() : value;
  }

  static @Nullable Object fromPlain(@Nullable Object plain, SqlType type) {
    if (plain == null) {
      return null;
    } else if (type instanceof SqlStruct struct) {
      @Nullable Object[] values = new Object[struct.size()];
      for (int i = 0; i < values.length; i++) {
        values[i] = fromPlain(((Object[]) plain)[i], struct.field(i).type());
      }
      return values;
    } else if (type instanceof SqlArray array) {
      return elements(plain, array.element());
    } else if (type instanceof SqlMap map) {
      Object[] sides = (Object[]) plain;
      return new MapValue(elements(sides[0], map.key()), elements(sides[1], map.value()));
    } else if (type instanceof SqlDecimal decimal) {
      return Decimals.fitOrFail(new BigDecimal((String) plain), decimal);
    }
    return switch ((Primitive) type) {
      case BYTE -> ((Number) plain).byteValue();
      case SHORT -> ((Number) plain).shortValue();
      case LONG, TIMESTAMP, TIMESTAMP_NTZ -> ((Number) plain).longValue();
      case INTEGER, DATE -> ((Number) plain).intValue();
      case FLOAT -> ((Number) plain).floatValue();
      default -> plain;
    };
  }

  private static List<@Nullable Object> listed(@Nullable Object[] values, SqlType type) {
    @Nullable Object[] plain = new Object[values.length];
    Arrays.setAll(plain, i -> toPlain(values[i], type));
    return Arrays.asList(plain);
  }

  private static Object[] elements(Object list, SqlType type) {
    return ((List<?>) Objects.requireNonNull(list))
        .stream().map(each -> fromPlain(each, type)).toArray();
  }

  private static long size(@Nullable Object value) {
    if (value instanceof Object[] parts) {
      long size = 0;
      for (Object part : parts) {
        size += size(part);
      }
      return size;
    } else if (value instanceof MapValue map) {
      return size(map.keys()) + size(map.values());
    } else if (value instanceof String text) {
      return text.length() + 1L;
    }
    return value instanceof byte[] bytes ? bytes.length + 1L : Long.BYTES;
  }
}
