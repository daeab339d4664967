package bulti.api.sql;

import bulti.sql.error.SqlException;
import bulti.sql.type.Primitive;
import bulti.sql.type.SqlArray;
import bulti.sql.type.SqlMap;
import bulti.sql.type.SqlStruct;
import bulti.sql.type.SqlType;
import java.math.BigDecimal;
import java.sql.Date;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.Arrays;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.expressions.GenericRowWithSchema;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import scala.Product;

/**
 * Maps types to the classes that a {@link Row} holds.
 *
 * @param javaTime whether dates and timestamps are read as those of {@code java.time}
 * @param sequence what arrays are read as
 */
record RowMappings(boolean javaTime, Class<?> sequence) {
  static RowMappings inRows(boolean javaTime) {
    return new RowMappings(javaTime, scala.collection.mutable.ArraySeq.class);
  }

  static RowMappings inFunctions(boolean javaTime) {
    return new RowMappings(javaTime, scala.collection.immutable.ArraySeq.class);
  }

  ValueMapping of(SqlType type) {
    if (type instanceof SqlStruct struct) {
      return new StructMapping(
          struct,
          struct.types().stream().map(this::of).toList(),
          new RowAccess(SparkTypes.struct(struct)));
    } else if (type instanceof SqlArray array) {
      return new ArrayMapping(of(array.element()), array.containsNull(), sequence);
    } else if (type instanceof SqlMap map) {
      return new MapMapping(
          of(map.key()),
          of(map.value()),
          map.valueContainsNull(),
          scala.collection.immutable.Map.class);
    }
    return new ScalarMapping(
        type, type instanceof Primitive primitive ? classOf(primitive) : BigDecimal.class);
  }

  private Class<?> classOf(Primitive type) {
    return switch (type) {
      case NULL -> Void.class;
      case BOOLEAN -> Boolean.class;
      case BYTE -> Byte.class;
      case SHORT -> Short.class;
      case INTEGER -> Integer.class;
      case LONG -> Long.class;
      case FLOAT -> Float.class;
      case DOUBLE -> Double.class;
      case STRING -> String.class;
      case BINARY -> byte[].class;
      case DATE -> javaTime ? LocalDate.class : Date.class;
      case TIMESTAMP -> javaTime ? Instant.class : Timestamp.class;
      case TIMESTAMP_NTZ -> LocalDateTime.class;
    };
  }

  private record RowAccess(StructType schema) implements StructMapping.Access {
    @Override
    public boolean isPositional() {
      return true;
    }

    @Override
    public boolean accepts(Object whole) {
      return whole instanceof Row || whole instanceof Product;
    }

    @Override
    public @Nullable Object[] split(Object whole, int count) {
      Row row = whole instanceof Row given ? given : Row.fromTuple((Product) whole);
      if (row.length() < count) {
        throw SqlException.runtime(
            "ROW_SIZE_MISMATCH",
            "A row has %d value(s), but its schema has %d fields: %s."
                .formatted(row.length(), count, Arrays.toString(schema.fieldNames())));
      }
      @Nullable Object[] values = new Object[count];
      for (int i = 0; i < count; i++) {
        values[i] = row.get(i);
      }
      return values;
    }

    @Override
    public Object assemble(@Nullable Object[] parts) {
      return new GenericRowWithSchema(parts, schema);
    }
  }
}
