package bulti.api.sql;

import bulti.api.sql.ValueMapping.Translation;
import bulti.sql.setting.SqlOptions;
import bulti.sql.type.SqlField;
import bulti.sql.type.SqlStruct;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.apache.spark.sql.Encoder;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.StructType;
import scala.Tuple1;
import scala.Tuple2;
import scala.Tuple3;
import scala.Tuple4;
import scala.Tuple5;
import scala.reflect.ClassTag;
import scala.reflect.ClassTag$;

/** Every encoder. A struct's parts are the columns; anything else is one column, {@code value}. */
public record MappedEncoder<T>(ValueMapping mapping, Class<?> runtimeClass) implements Encoder<T> {
  private static final String VALUE = "value";

  public static <T> MappedEncoder<T> of(Encoder<T> encoder) {
    if (encoder instanceof MappedEncoder<T> mapped) {
      return mapped;
    }
    throw new IllegalArgumentException(
        "Take the encoder from Encoders or from the session's implicits, not " + encoder + ".");
  }

  public static <T> MappedEncoder<T> scalar(Class<?> type) {
    return new MappedEncoder<>(Objects.requireNonNull(ScalarMapping.find(type)), type);
  }

  public static <T> MappedEncoder<T> array(Class<?> type) {
    return new MappedEncoder<>(new ArrayMapping(scalar(type.componentType()).mapping, type), type);
  }

  public static <T> MappedEncoder<T> bean(Class<T> type) {
    return new MappedEncoder<>(BeanMappings.of(type), type);
  }

  public static MappedEncoder<Row> row(SqlStruct schema, SqlOptions options) {
    return new MappedEncoder<>(RowMappings.inRows(options.javaTime()).of(schema), Row.class);
  }

  public static <T> MappedEncoder<T> tuple(Encoder<?>... elements) {
    Class<?> type =
        List.of(Tuple1.class, Tuple2.class, Tuple3.class, Tuple4.class, Tuple5.class)
            .get(elements.length - 1);
    List<String> names = new ArrayList<>();
    List<ValueMapping> parts = new ArrayList<>();
    for (Encoder<?> element : elements) {
      parts.add(of(element).mapping);
      names.add("_" + parts.size());
    }
    ProductAccess access = new ProductAccess(type, Collections.nCopies(parts.size(), Object.class));
    return new MappedEncoder<>(StructMapping.of(names, parts, access), type);
  }

  @Override
  public StructType schema() {
    return SparkTypes.struct(columns());
  }

  @Override
  public ClassTag<T> clsTag() {
    return ClassTag$.MODULE$.apply(runtimeClass);
  }

  SqlStruct columns() {
    return mapping instanceof StructMapping struct
        ? struct.type()
        : SqlStruct.of(new SqlField(VALUE, mapping.type(), mapping.nullable()));
  }

  boolean isOneColumn() {
    return !(mapping instanceof StructMapping);
  }

  /** Whether an object that becomes a row and comes back is the same in every way. */
  boolean isLossless() {
    return mapping instanceof ScalarMapping scalar && scalar.isIdentity() && scalar.nullable();
  }

  /** Makes the engine's row of an object. */
  Translation writer() {
    if (!isOneColumn()) {
      return ValueMapping.checked(mapping.writer(""), false, "the row as a whole");
    }
    Translation column = ValueMapping.checked(mapping.writer(VALUE), mapping.nullable(), VALUE);
    return value -> new Object[] {column.call(value)};
  }

  /** Makes an object of a row with these columns, or refuses them now. */
  Translation reader(SqlStruct actual, SqlOptions options) {
    if (!isOneColumn()) {
      return mapping.reader(actual, "", options);
    } else if (actual.size() != 1) {
      throw StructMapping.otherSize(actual, 1);
    }
    Translation column = mapping.reader(actual.field(0).type(), actual.field(0).name(), options);
    return row -> column.call(((Object[]) Objects.requireNonNull(row))[0]);
  }
}
