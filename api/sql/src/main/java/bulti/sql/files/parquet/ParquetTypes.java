package bulti.sql.files.parquet;

import bulti.core.settings.Settings;
import bulti.sql.error.SqlException;
import bulti.sql.files.format.FileSettings;
import bulti.sql.type.Primitive;
import bulti.sql.type.SqlArray;
import bulti.sql.type.SqlDecimal;
import bulti.sql.type.SqlField;
import bulti.sql.type.SqlMap;
import bulti.sql.type.SqlStruct;
import bulti.sql.type.SqlType;
import bulti.sql.type.TypeJson;
import java.io.Serializable;
import org.apache.parquet.hadoop.metadata.FileMetaData;
import org.apache.parquet.schema.GroupType;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.Type;
import org.apache.parquet.schema.Type.Repetition;
import org.jspecify.annotations.Nullable;

/** The types of columns that a Parquet schema stands for, in the layouts of any age. */
record ParquetTypes(boolean binaryIsString, boolean infersLocalTimestamps, boolean nanosAreLongs)
    implements Serializable {
  /** The footer's key for the schema as Spark had it. */
  static final String SPARK_SCHEMA = "org.apache.spark.sql.parquet.row.metadata";

  static ParquetTypes of(Settings settings) {
    return new ParquetTypes(
        settings.get(FileSettings.PARQUET_BINARY_AS_STRING),
        settings.get(FileSettings.PARQUET_INFER_NTZ),
        settings.get(FileSettings.PARQUET_NANOS_AS_LONG));
  }

  /** The repeated field of a list or a map, or null if the type is neither. */
  static @Nullable Type repeatedIn(Type type) {
    LogicalTypeAnnotation logical = type.getLogicalTypeAnnotation();
    boolean annotated =
        logical instanceof LogicalTypeAnnotation.ListLogicalTypeAnnotation || isMap(type);
    return annotated
            && type instanceof GroupType group
            && group.getFieldCount() == 1
            && group.getType(0).isRepetition(Repetition.REPEATED)
        ? group.getType(0)
        : null;
  }

  static boolean isMap(Type type) {
    LogicalTypeAnnotation logical = type.getLogicalTypeAnnotation();
    return logical instanceof LogicalTypeAnnotation.MapLogicalTypeAnnotation
        || logical instanceof LogicalTypeAnnotation.MapKeyValueTypeAnnotation;
  }

  /** Whether a list's repeated field is its element, as it was before lists could hold nulls. */
  static boolean isElement(Type repeated, Type list) {
    return !(repeated instanceof GroupType group)
        || group.getFieldCount() > 1
        || repeated.getName().equals("array")
        || repeated.getName().equals(list.getName() + "_tuple");
  }

  SqlStruct schemaOf(FileMetaData file) {
    String json = file.getKeyValueMetaData().get(SPARK_SCHEMA);
    try {
      if (json != null && TypeJson.read(json) instanceof SqlStruct written) {
        return written.asNullable();
      }
    } catch (SqlException e) {
      // A user-defined type, or the text of Spark 1.1, leaves the columns to speak for themselves.
      if (e.kind() != SqlException.Kind.ILLEGAL_ARGUMENT) {
        throw e;
      }
    }
    return struct(file.getSchema());
  }

  /** A field that repeats outside a list is an array. */
  SqlType field(Type type) {
    return type.isRepetition(Repetition.REPEATED) ? new SqlArray(value(type), true) : value(type);
  }

  SqlType value(Type type) {
    Type repeated = repeatedIn(type);
    if (type instanceof PrimitiveType primitive) {
      return primitive(primitive);
    } else if (repeated == null) {
      return struct(type.asGroupType());
    } else if (!isMap(type)) {
      boolean bare = isElement(repeated, type);
      return new SqlArray(bare ? value(repeated) : field(repeated.asGroupType().getType(0)), true);
    } else if (repeated instanceof GroupType entry && entry.getFieldCount() == 2) {
      return new SqlMap(field(entry.getType(0)), field(entry.getType(1)), true);
    }
    throw unsupported(type);
  }

  private SqlStruct struct(GroupType group) {
    return new SqlStruct(
        group.getFields().stream()
            .map(each -> new SqlField(each.getName(), field(each), true))
            .toList());
  }

  private SqlType primitive(PrimitiveType type) {
    LogicalTypeAnnotation logical = type.getLogicalTypeAnnotation();
    if (logical == null) {
      return switch (type.getPrimitiveTypeName()) {
        case BOOLEAN -> Primitive.BOOLEAN;
        case INT32 -> Primitive.INTEGER;
        case INT64 -> Primitive.LONG;
        case INT96 -> Primitive.TIMESTAMP;
        case FLOAT -> Primitive.FLOAT;
        case DOUBLE -> Primitive.DOUBLE;
        case BINARY -> binaryIsString ? Primitive.STRING : Primitive.BINARY;
        case FIXED_LEN_BYTE_ARRAY -> Primitive.BINARY;
      };
    } else if (logical instanceof LogicalTypeAnnotation.IntLogicalTypeAnnotation whole) {
      return switch (whole.isSigned() ? whole.getBitWidth() : 2 * whole.getBitWidth()) {
        case 8 -> Primitive.BYTE;
        case 16 -> Primitive.SHORT;
        case 32 -> Primitive.INTEGER;
        case 64 -> Primitive.LONG;
        default -> new SqlDecimal(20, 0);
      };
    } else if (logical instanceof LogicalTypeAnnotation.DecimalLogicalTypeAnnotation decimal) {
      return new SqlDecimal(decimal.getPrecision(), decimal.getScale());
    } else if (logical instanceof LogicalTypeAnnotation.TimestampLogicalTypeAnnotation timestamp) {
      if (timestamp.getUnit() != LogicalTypeAnnotation.TimeUnit.NANOS) {
        boolean local = !timestamp.isAdjustedToUTC() && infersLocalTimestamps;
        return local ? Primitive.TIMESTAMP_NTZ : Primitive.TIMESTAMP;
      } else if (nanosAreLongs) {
        return Primitive.LONG;
      }
    } else if (logical.equals(LogicalTypeAnnotation.dateType())) {
      return Primitive.DATE;
    } else if (logical.equals(LogicalTypeAnnotation.stringType())
        || logical.equals(LogicalTypeAnnotation.enumType())
        || logical.equals(LogicalTypeAnnotation.jsonType())) {
      return Primitive.STRING;
    } else if (logical.equals(LogicalTypeAnnotation.bsonType())) {
      return Primitive.BINARY;
    } else if (logical.equals(LogicalTypeAnnotation.unknownType())) {
      return primitive(
          new PrimitiveType(
              type.getRepetition(),
              type.getPrimitiveTypeName(),
              type.getTypeLength(),
              type.getName()));
    }
    throw unsupported(type);
  }

  private static SqlException unsupported(Type type) {
    return SqlException.analysis(
        "PARQUET_TYPE_ILLEGAL",
        "The Parquet column "
            + type.getName()
            + " has the type "
            + type.getLogicalTypeAnnotation()
            + ", which Bulti lacks. Give a schema that leaves it out, or that has the type in which it is stored.");
  }
}
