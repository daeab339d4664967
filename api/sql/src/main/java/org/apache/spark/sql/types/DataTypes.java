package org.apache.spark.sql.types;

import bulti.api.sql.SparkTypes;
import java.util.List;

/** The types, for Java. */
public class DataTypes {
  public static final DataType NullType = NullType$.MODULE$;
  public static final DataType BooleanType = BooleanType$.MODULE$;
  public static final DataType ByteType = ByteType$.MODULE$;
  public static final DataType ShortType = ShortType$.MODULE$;
  public static final DataType IntegerType = IntegerType$.MODULE$;
  public static final DataType LongType = LongType$.MODULE$;
  public static final DataType FloatType = FloatType$.MODULE$;
  public static final DataType DoubleType = DoubleType$.MODULE$;
  public static final DataType StringType = StringType$.MODULE$;
  public static final DataType BinaryType = BinaryType$.MODULE$;
  public static final DataType DateType = DateType$.MODULE$;
  public static final DataType TimestampType = TimestampType$.MODULE$;
  public static final DataType TimestampNTZType = TimestampNTZType$.MODULE$;

  public static ArrayType createArrayType(DataType elementType) {
    return createArrayType(elementType, true);
  }

  public static ArrayType createArrayType(DataType elementType, boolean containsNull) {
    return new ArrayType(elementType, containsNull);
  }

  public static DecimalType createDecimalType() {
    return new DecimalType();
  }

  public static DecimalType createDecimalType(int precision, int scale) {
    return new DecimalType(precision, scale);
  }

  public static MapType createMapType(DataType keyType, DataType valueType) {
    return createMapType(keyType, valueType, true);
  }

  public static MapType createMapType(
      DataType keyType, DataType valueType, boolean valueContainsNull) {
    return new MapType(keyType, valueType, valueContainsNull);
  }

  public static StructField createStructField(String name, DataType dataType, boolean nullable) {
    return createStructField(name, dataType, nullable, Metadata.empty());
  }

  public static StructField createStructField(
      String name, DataType dataType, boolean nullable, Metadata metadata) {
    return new StructField(name, dataType, nullable, metadata);
  }

  public static StructType createStructType(List<StructField> fields) {
    return createStructType(fields.toArray(new StructField[0]));
  }

  /** Refuses two fields of one name. */
  public static StructType createStructType(StructField[] fields) {
    return SparkTypes.withDistinctNames(new StructType(fields));
  }
}
