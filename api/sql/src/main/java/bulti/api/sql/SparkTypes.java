package bulti.api.sql;

import bulti.sql.type.Primitive;
import bulti.sql.type.SqlArray;
import bulti.sql.type.SqlDecimal;
import bulti.sql.type.SqlField;
import bulti.sql.type.SqlMap;
import bulti.sql.type.SqlStruct;
import bulti.sql.type.SqlType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.spark.SparkIllegalArgumentException;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.Metadata;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** Spark's types from the engine's, and the loops behind {@link StructType}. */
public final class SparkTypes {
  private SparkTypes() {}

  public static DataType of(SqlType type) {
    if (type instanceof SqlStruct struct) {
      return struct(struct);
    } else if (type instanceof SqlArray array) {
      return new ArrayType(of(array.element()), array.containsNull());
    } else if (type instanceof SqlMap map) {
      return new MapType(of(map.key()), of(map.value()), map.valueContainsNull());
    } else if (type instanceof SqlDecimal decimal) {
      return new DecimalType(decimal.precision(), decimal.scale());
    }
    return switch ((Primitive) type) {
      case NULL -> DataTypes.NullType;
      case BOOLEAN -> DataTypes.BooleanType;
      case BYTE -> DataTypes.ByteType;
      case SHORT -> DataTypes.ShortType;
      case INTEGER -> DataTypes.IntegerType;
      case LONG -> DataTypes.LongType;
      case FLOAT -> DataTypes.FloatType;
      case DOUBLE -> DataTypes.DoubleType;
      case STRING -> DataTypes.StringType;
      case BINARY -> DataTypes.BinaryType;
      case DATE -> DataTypes.DateType;
      case TIMESTAMP -> DataTypes.TimestampType;
      case TIMESTAMP_NTZ -> DataTypes.TimestampNTZType;
    };
  }

  public static StructType struct(SqlStruct struct) {
    StructField[] fields = new StructField[struct.size()];
    for (int i = 0; i < fields.length; i++) {
      SqlField field = struct.field(i);
      Metadata metadata = Metadata.fromJson(field.metadata());
      fields[i] = new StructField(field.name(), of(field.type()), field.nullable(), metadata);
    }
    return new StructType(fields);
  }

  public static SqlStruct engineStruct(StructField[] fields) {
    List<SqlField> converted = new ArrayList<>();
    for (StructField field : fields) {
      converted.add(field.engineField());
    }
    return new SqlStruct(converted);
  }

  /** Such as {@code struct<a: int, b: string ... 3 more fields>}. */
  public static String brief(SqlType type, int mostFields) {
    return type instanceof SqlStruct struct
        ? "struct<" + briefFields(struct, mostFields) + ">"
        : type.simpleString();
  }

  public static String briefFields(SqlStruct struct, int most) {
    int more = struct.size() - most;
    return struct.fields().stream()
            .limit(most)
            .map(field -> field.name() + ": " + brief(field.type(), most))
            .collect(Collectors.joining(", "))
        + (more <= 0 ? "" : " ... " + more + (more == 1 ? " more field" : " more fields"));
  }

  /** Of two fields with one name, the later counts. */
  public static Map<String, Integer> positions(StructField[] fields) {
    Map<String, Integer> positions = new HashMap<>();
    for (int i = 0; i < fields.length; i++) {
      positions.put(fields[i].name(), i);
    }
    return positions;
  }

  public static RuntimeException noField(StructType struct, String name) {
    return new SparkIllegalArgumentException(
        "FIELD_NOT_FOUND",
        "[FIELD_NOT_FOUND] No field `" + name + "` is among " + struct.engineType().names() + ".");
  }

  public static StructType withDistinctNames(StructType struct) {
    if (positions(struct.fields()).size() < struct.length()) {
      throw new IllegalArgumentException(
          "The fields should have distinct names, unlike " + struct.engineType().names() + ".");
    }
    return struct;
  }
}
