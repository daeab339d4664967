package bulti.sql.files.parquet;

import bulti.core.bytes.Raw;
import bulti.sql.error.SqlException;
import bulti.sql.type.MapValue;
import bulti.sql.type.Primitive;
import bulti.sql.type.SqlArray;
import bulti.sql.type.SqlDecimal;
import bulti.sql.type.SqlMap;
import bulti.sql.type.SqlStruct;
import bulti.sql.type.SqlType;
import bulti.sql.value.Conversion;
import bulti.sql.value.DateTimes;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.parquet.column.ColumnWriteStore;
import org.apache.parquet.column.ColumnWriter;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.GroupType;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Type;
import org.apache.parquet.schema.Type.Repetition;
import org.jspecify.annotations.Nullable;

/** Takes rows apart into the columns of one row group: the reverse of {@link Assembly}. */
final class Shredding {
  private final MessageType schema;
  private final Calendars calendars;
  private final ColumnWriteStore store;
  private final List<ColumnWriter> columns = new ArrayList<>();
  private final Shredder rows;

  /** Writes the next value of a field. Its first entry in each column has this repetition level. */
  @FunctionalInterface
  private interface Shredder {
    void write(Object value, int repetition);
  }

  /** Likewise, of a value that may be null. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared, and read for each value.
  private record Field(Shredder present, ColumnWriter[] below, int nullLevel, String name) {
    void write(@Nullable Object value, int repetition) {
      if (value != null) {
        present.write(value, repetition);
      } else if (nullLevel >= 0) {
        writeNulls(below, repetition, nullLevel);
      } else {
        throw SqlException.runtime(
            "NOT_NULL_ASSERT_VIOLATION",
            "The column " + name + " has a null, which its type forbids.");
      }
    }
  }

  Shredding(SqlStruct type, MessageType schema, Calendars calendars, ColumnWriteStore store) {
    this.schema = schema;
    this.calendars = calendars;
    this.store = store;
    this.rows = struct(type, schema, new String[0]);
  }

  void write(@Nullable Object[] row) {
    rows.write(row, 0);
    store.endRecord();
  }

  private Field field(SqlType type, Type stored, String[] parent) {
    String[] path = ArrayUtils.add(parent, stored.getName());
    int first = columns.size();
    Shredder present;
    if (stored instanceof PrimitiveType primitive) {
      present = leaf(type, primitive, path);
    } else if (type instanceof SqlStruct struct) {
      present = struct(struct, stored.asGroupType(), path);
    } else {
      present = collection(type, stored, path);
    }
    int nullLevel =
        stored.isRepetition(Repetition.OPTIONAL) ? schema.getMaxDefinitionLevel(path) - 1 : -1;
    return new Field(present, columnsFrom(first), nullLevel, String.join(".", path));
  }

  private Shredder struct(SqlStruct type, GroupType stored, String[] path) {
    Field[] fields = new Field[type.size()];
    Arrays.setAll(fields, i -> field(type.field(i).type(), stored.getType(i), path));
    return (value, repetition) -> {
      @Nullable Object[] values = (Object[]) value;
      for (int i = 0; i < fields.length; i++) {
        fields[i].write(values[i], repetition);
      }
    };
  }

  private Shredder collection(SqlType type, Type stored, String[] path) {
    Type repeated = stored.asGroupType().getType(0);
    String[] inner = ArrayUtils.add(path, repeated.getName());
    if (type instanceof SqlMap map) {
      Shredder keys = elements(field(map.key(), repeated.asGroupType().getType(0), inner), inner);
      Shredder values =
          elements(field(map.value(), repeated.asGroupType().getType(1), inner), inner);
      return (value, repetition) -> {
        keys.write(((MapValue) value).keys(), repetition);
        values.write(((MapValue) value).values(), repetition);
      };
    }
    SqlType element = ((SqlArray) type).element();
    return elements(
        ParquetTypes.isElement(repeated, stored)
            ? field(element, repeated, path)
            : field(element, repeated.asGroupType().getType(0), inner),
        inner);
  }

  /** Of the repeated field at this path. */
  private Shredder elements(Field element, String[] path) {
    int emptyLevel = schema.getMaxDefinitionLevel(path) - 1;
    int later = schema.getMaxRepetitionLevel(path);
    return (value, repetition) -> {
      @Nullable Object[] elements = (Object[]) value;
      if (elements.length == 0) {
        writeNulls(element.below(), repetition, emptyLevel);
      }
      for (int i = 0; i < elements.length; i++) {
        element.write(elements[i], i == 0 ? repetition : later);
      }
    };
  }

  private Shredder leaf(SqlType type, PrimitiveType stored, String[] path) {
    ColumnWriter column = store.getColumnWriter(schema.getColumnDescription(path));
    columns.add(column);
    int level = schema.getMaxDefinitionLevel(path);
    Conversion toStored = toStored(type, stored);
    return switch (stored.getPrimitiveTypeName()) {
      case BOOLEAN ->
          (value, repetition) -> column.write((boolean) (Boolean) value, repetition, level);
      case INT32 ->
          (value, repetition) ->
              column.write(((Number) toStored.apply(value)).intValue(), repetition, level);
      case INT64 ->
          (value, repetition) ->
              column.write((long) (Long) toStored.apply(value), repetition, level);
      case FLOAT -> (value, repetition) -> column.write((float) (Float) value, repetition, level);
      case DOUBLE ->
          (value, repetition) -> column.write((double) (Double) value, repetition, level);
      case BINARY, INT96, FIXED_LEN_BYTE_ARRAY ->
          (value, repetition) ->
              column.write(
                  Binary.fromConstantByteArray((byte[]) toStored.apply(value)), repetition, level);
    };
  }

  private Conversion toStored(SqlType type, PrimitiveType stored) {
    Calendars checks = calendars;
    if (type == Primitive.STRING) {
      return value -> ((String) value).getBytes(StandardCharsets.UTF_8);
    } else if (type == Primitive.BINARY) {
      return value ->
          ((byte[]) value).clone(); // A dictionary keeps it, and its owner may change it.
    } else if (type == Primitive.DATE && checks.dates() != Calendars.Mode.CORRECTED) {
      return value -> checks.days((Integer) value);
    } else if (type instanceof SqlDecimal decimal) {
      int length = stored.getTypeLength();
      return stored.getPrimitiveTypeName() == PrimitiveTypeName.FIXED_LEN_BYTE_ARRAY
          ? value -> padded(((BigDecimal) value).unscaledValue(), length)
          : value -> ((BigDecimal) value).scaleByPowerOfTen(decimal.scale()).longValue();
    } else if (stored.getLogicalTypeAnnotation()
            instanceof LogicalTypeAnnotation.TimestampLogicalTypeAnnotation timestamp
        && type == Primitive.TIMESTAMP) {
      long unit = timestamp.getUnit() == LogicalTypeAnnotation.TimeUnit.MILLIS ? 1000 : 1;
      return value -> Math.floorDiv(checks.micros((Long) value, checks.dates()), unit);
    }
    return type == Primitive.TIMESTAMP
        ? value -> int96(checks.micros((Long) value, checks.int96()))
        : StoredValues.AS_STORED;
  }

  private static byte[] int96(long micros) {
    byte[] bytes = new byte[12];
    Raw.putLong(bytes, 0, Math.floorMod(micros, DateTimes.MICROS_PER_DAY) * 1000);
    Raw.putInt(
        bytes,
        Long.BYTES,
        (int) Math.floorDiv(micros, DateTimes.MICROS_PER_DAY) + StoredValues.JULIAN_EPOCH);
    return bytes;
  }

  private static byte[] padded(BigInteger number, int length) {
    byte[] digits = number.toByteArray();
    byte[] bytes = new byte[length];
    Arrays.fill(bytes, (byte) (number.signum() < 0 ? -1 : 0));
    System.arraycopy(digits, 0, bytes, length - digits.length, digits.length);
    return bytes;
  }

  private ColumnWriter[] columnsFrom(int first) {
    return columns.subList(first, columns.size()).toArray(ColumnWriter[]::new);
  }

  private static void writeNulls(ColumnWriter[] columns, int repetition, int definition) {
    for (ColumnWriter column : columns) {
      column.writeNull(repetition, definition);
    }
  }
}
