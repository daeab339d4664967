package bulti.sql.files.parquet;

import bulti.core.bytes.ByteOutput;
import bulti.sql.error.SqlException;
import bulti.sql.type.MapValue;
import bulti.sql.type.Primitive;
import bulti.sql.type.SqlArray;
import bulti.sql.type.SqlDecimal;
import bulti.sql.type.SqlMap;
import bulti.sql.type.SqlStruct;
import bulti.sql.type.SqlType;
import bulti.sql.value.DateTimes;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiFunction;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.parquet.column.ColumnDescriptor;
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
  private final BiFunction<ColumnDescriptor, ColumnEncoder.PlainEncoding, ColumnEncoder> encoders;
  private final List<ColumnEncoder> columns = new ArrayList<>();
  private final Shredder rows;

  /** Writes the next value of a field. Its first entry in each column has this repetition level. */
  @FunctionalInterface
  private interface Shredder {
    void write(Object value, int repetition);
  }

  /** Likewise, of a value that may be null. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared, and read for each value.
  private record Field(Shredder present, ColumnEncoder[] below, int nullLevel, String name) {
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

  Shredding(
      SqlStruct type,
      MessageType schema,
      Calendars calendars,
      BiFunction<ColumnDescriptor, ColumnEncoder.PlainEncoding, ColumnEncoder> encoders) {
    this.schema = schema;
    this.calendars = calendars;
    this.encoders = encoders;
    this.rows = struct(type, schema, new String[0]);
  }

  void write(@Nullable Object[] row) {
    rows.write(row, 0);
  }

  List<ColumnEncoder> columns() {
    return columns;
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
    ColumnEncoder column =
        encoders.apply(schema.getColumnDescription(path), encoding(type, stored));
    columns.add(column);
    // An array is equal only to itself, and its owner may change it.
    return type == Primitive.BINARY
        ? (value, repetition) -> column.write(ByteBuffer.wrap(((byte[]) value).clone()), repetition)
        : column::write;
  }

  private ColumnEncoder.PlainEncoding encoding(SqlType type, PrimitiveType stored) {
    if (type instanceof SqlDecimal decimal) {
      int length = stored.getTypeLength();
      int width =
          stored.getPrimitiveTypeName() == PrimitiveTypeName.INT32 ? Integer.BYTES : Long.BYTES;
      return stored.getPrimitiveTypeName() == PrimitiveTypeName.FIXED_LEN_BYTE_ARRAY
          ? (value, out) -> writePadded(((BigDecimal) value).unscaledValue(), length, out)
          : (value, out) ->
              out.writeLowBytes(
                  ((BigDecimal) value).scaleByPowerOfTen(decimal.scale()).longValue(), width);
    }
    return switch ((Primitive) type) {
      case NULL, BOOLEAN -> (value, out) -> {}; // The encoder packs these itself.
      case BYTE, SHORT, INTEGER -> (value, out) -> out.writeInt(((Number) value).intValue());
      case DATE -> (value, out) -> out.writeInt(calendars.days((Integer) value));
      case LONG, TIMESTAMP_NTZ -> (value, out) -> out.writeLong((Long) value);
      case FLOAT -> (value, out) -> out.writeInt(Float.floatToIntBits((Float) value));
      case DOUBLE -> (value, out) -> out.writeLong(Double.doubleToLongBits((Double) value));
      case STRING ->
          (value, out) -> writeSized(((String) value).getBytes(StandardCharsets.UTF_8), out);
      case BINARY -> Shredding::writeBuffer;
      case TIMESTAMP -> timestamps(stored);
    };
  }

  private ColumnEncoder.PlainEncoding timestamps(PrimitiveType stored) {
    if (stored.getLogicalTypeAnnotation()
        instanceof LogicalTypeAnnotation.TimestampLogicalTypeAnnotation timestamp) {
      long unit = timestamp.getUnit() == LogicalTypeAnnotation.TimeUnit.MILLIS ? 1000 : 1;
      return (value, out) ->
          out.writeLong(Math.floorDiv(calendars.micros((Long) value, calendars.dates()), unit));
    }
    return (value, out) -> {
      long micros = calendars.micros((Long) value, calendars.int96());
      out.writeLong(Math.floorMod(micros, DateTimes.MICROS_PER_DAY) * 1000);
      out.writeInt(
          (int) Math.floorDiv(micros, DateTimes.MICROS_PER_DAY) + StoredValues.JULIAN_EPOCH);
    };
  }

  @SuppressWarnings("ByteBufferBackingArray") // It wraps a whole array.
  private static void writeBuffer(Object buffer, ByteOutput out) {
    writeSized(((ByteBuffer) buffer).array(), out);
  }

  private static void writeSized(byte[] bytes, ByteOutput out) {
    out.writeInt(bytes.length);
    out.write(bytes, 0, bytes.length);
  }

  private static void writePadded(BigInteger number, int length, ByteOutput out) {
    byte[] digits = number.toByteArray();
    for (int at = digits.length; at < length; at++) {
      out.writeByte(number.signum() < 0 ? -1 : 0);
    }
    out.write(digits, 0, digits.length);
  }

  private ColumnEncoder[] columnsFrom(int first) {
    return columns.subList(first, columns.size()).toArray(ColumnEncoder[]::new);
  }

  private static void writeNulls(ColumnEncoder[] columns, int repetition, int definition) {
    for (ColumnEncoder column : columns) {
      column.writeNull(repetition, definition);
    }
  }
}
