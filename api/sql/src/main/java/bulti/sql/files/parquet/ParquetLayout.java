package bulti.sql.files.parquet;

import bulti.core.settings.Setting;
import bulti.core.settings.Settings;
import bulti.sql.files.format.FileSettings;
import bulti.sql.files.format.FormatOptions;
import bulti.sql.type.Primitive;
import bulti.sql.type.SqlArray;
import bulti.sql.type.SqlDecimal;
import bulti.sql.type.SqlMap;
import bulti.sql.type.SqlStruct;
import bulti.sql.type.SqlType;
import java.io.Serializable;
import java.math.BigInteger;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Type;
import org.apache.parquet.schema.Type.Repetition;
import org.apache.parquet.schema.Types;

/**
 * The Parquet schema in which Spark stores a table.
 *
 * @param legacy whether lists, maps and decimals are laid out as old Hive and Impala expect
 */
record ParquetLayout(boolean legacy, TimestampLayout timestamps) implements Serializable {
  /** How a timestamp with a zone is stored. */
  enum TimestampLayout {
    INT96,
    TIMESTAMP_MICROS,
    TIMESTAMP_MILLIS
  }

  static ParquetLayout of(Settings settings) {
    Setting<String> timestamps = FileSettings.PARQUET_TIMESTAMP_TYPE;
    return new ParquetLayout(
        settings.get(FileSettings.PARQUET_LEGACY_FORMAT),
        FormatOptions.constant(timestamps.key(), settings.get(timestamps), TimestampLayout.class));
  }

  MessageType message(SqlStruct schema) {
    return new MessageType("spark_schema", fields(schema));
  }

  private Type[] fields(SqlStruct struct) {
    return struct.fields().stream()
        .map(field -> type(field.name(), field.type(), repetition(field.nullable())))
        .toArray(Type[]::new);
  }

  private Type type(String name, SqlType type, Repetition repetition) {
    if (type instanceof SqlStruct struct) {
      return Types.buildGroup(repetition).addFields(fields(struct)).named(name);
    } else if (type instanceof SqlArray array) {
      return Types.buildGroup(repetition)
          .as(LogicalTypeAnnotation.listType())
          .addField(elements(array))
          .named(name);
    } else if (type instanceof SqlMap map) {
      Type entry =
          Types.repeatedGroup()
              .as(legacy ? LogicalTypeAnnotation.MapKeyValueTypeAnnotation.getInstance() : null)
              .addField(type("key", map.key(), Repetition.REQUIRED))
              .addField(type("value", map.value(), repetition(map.valueContainsNull())))
              .named("key_value");
      return Types.buildGroup(repetition)
          .as(LogicalTypeAnnotation.mapType())
          .addField(entry)
          .named(name);
    }
    return (type instanceof SqlDecimal decimal
            ? decimal(decimal, repetition)
            : primitive((Primitive) type, repetition))
        .named(name);
  }

  private Type elements(SqlArray array) {
    if (legacy && !array.containsNull()) {
      return type("array", array.element(), Repetition.REPEATED);
    }
    Type element =
        type(legacy ? "array" : "element", array.element(), repetition(array.containsNull()));
    return Types.repeatedGroup().addField(element).named(legacy ? "bag" : "list");
  }

  private Types.PrimitiveBuilder<PrimitiveType> decimal(SqlDecimal type, Repetition repetition) {
    LogicalTypeAnnotation logical =
        LogicalTypeAnnotation.decimalType(type.scale(), type.precision());
    if (legacy || type.precision() > 18) {
      int length = BigInteger.TEN.pow(type.precision()).bitLength() / Byte.SIZE + 1;
      return Types.primitive(PrimitiveTypeName.FIXED_LEN_BYTE_ARRAY, repetition)
          .length(length)
          .as(logical);
    }
    return Types.primitive(
            type.precision() > 9 ? PrimitiveTypeName.INT64 : PrimitiveTypeName.INT32, repetition)
        .as(logical);
  }

  private Types.PrimitiveBuilder<PrimitiveType> primitive(Primitive type, Repetition repetition) {
    boolean int96 = timestamps == TimestampLayout.INT96;
    PrimitiveTypeName physical =
        switch (type) {
          case NULL, BOOLEAN -> PrimitiveTypeName.BOOLEAN;
          case BYTE, SHORT, INTEGER, DATE -> PrimitiveTypeName.INT32;
          case LONG, TIMESTAMP_NTZ -> PrimitiveTypeName.INT64;
          case TIMESTAMP -> int96 ? PrimitiveTypeName.INT96 : PrimitiveTypeName.INT64;
          case FLOAT -> PrimitiveTypeName.FLOAT;
          case DOUBLE -> PrimitiveTypeName.DOUBLE;
          case STRING, BINARY -> PrimitiveTypeName.BINARY;
        };
    LogicalTypeAnnotation.TimeUnit unit =
        type == Primitive.TIMESTAMP && timestamps == TimestampLayout.TIMESTAMP_MILLIS
            ? LogicalTypeAnnotation.TimeUnit.MILLIS
            : LogicalTypeAnnotation.TimeUnit.MICROS;
    LogicalTypeAnnotation logical =
        switch (type) {
          case NULL -> LogicalTypeAnnotation.unknownType();
          case BYTE -> LogicalTypeAnnotation.intType(8, true);
          case SHORT -> LogicalTypeAnnotation.intType(16, true);
          case DATE -> LogicalTypeAnnotation.dateType();
          case STRING -> LogicalTypeAnnotation.stringType();
          case TIMESTAMP -> int96 ? null : LogicalTypeAnnotation.timestampType(true, unit);
          case TIMESTAMP_NTZ -> LogicalTypeAnnotation.timestampType(false, unit);
          default -> null;
        };
    return Types.primitive(physical, repetition).as(logical);
  }

  private static Repetition repetition(boolean nullable) {
    return nullable ? Repetition.OPTIONAL : Repetition.REQUIRED;
  }
}
