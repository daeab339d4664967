package bulti.api.sql;

import bulti.sql.setting.SqlOptions;
import bulti.sql.type.MapValue;
import bulti.sql.type.Primitive;
import bulti.sql.type.SqlMap;
import bulti.sql.type.SqlType;
import java.util.Arrays;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;
import scala.collection.MapFactory;
import scala.collection.mutable.ArraySeq;
import scala.jdk.javaapi.CollectionConverters;

/** Any map of Java's or Scala's, read as one of the {@code external} class. */
public record MapMapping(
    ValueMapping key, ValueMapping value, boolean valueContainsNull, Class<?> external)
    implements ValueMapping {
  public MapMapping(ValueMapping key, ValueMapping value, Class<?> external) {
    this(key, value, value.nullable(), external);
  }

  @Override
  public SqlMap type() {
    return new SqlMap(key.type(), value.type(), valueContainsNull);
  }

  @Override
  public Translation writer(String path) {
    Translation keys = ValueMapping.checked(key.writer(path + ".key"), false, path + ".key");
    Translation values =
        ValueMapping.checked(value.writer(path + ".value"), valueContainsNull, path + ".value");
    return ValueMapping.nullSafe(
        given -> {
          Map<?, ?> map = entries(given, path);
          return new MapValue(
              ArrayMapping.translated(map.keySet().toArray(), keys),
              ArrayMapping.translated(map.values().toArray(), values));
        });
  }

  @Override
  public Translation reader(SqlType actual, String path, SqlOptions options) {
    if (actual == Primitive.NULL) {
      return Translation.NONE;
    }
    if (!(actual instanceof SqlMap map)) {
      throw ValueMapping.wrongType(actual, "a map", path);
    }
    Translation keys = key.reader(map.key(), path + ".key", options);
    Translation values = value.reader(map.value(), path + ".value", options);
    return ValueMapping.nullSafe(
        given ->
            build(
                ArrayMapping.translated(((MapValue) given).keys(), keys),
                ArrayMapping.translated(((MapValue) given).values(), values)));
  }

  private Map<?, ?> entries(Object given, String path) {
    if (given instanceof Map<?, ?> map) {
      return map;
    } else if (given instanceof scala.collection.Map<?, ?> map) {
      return CollectionConverters.asJava(map);
    }
    throw ValueMapping.wrongClass(given, type(), path);
  }

  @SuppressWarnings("unchecked")
  private Object build(@Nullable Object[] keys, @Nullable Object[] values)
      throws ReflectiveOperationException {
    if (Map.class.isAssignableFrom(external)) {
      var map = (Map<@Nullable Object, @Nullable Object>) Containers.newJavaContainer(external);
      for (int i = 0; i < keys.length; i++) {
        map.put(keys[i], values[i]);
      }
      return map;
    }
    var pairs = (Tuple2<Object, Object>[]) new Tuple2<?, ?>[keys.length];
    Arrays.setAll(pairs, i -> new Tuple2<>(keys[i], values[i]));
    return ((MapFactory<?>) Containers.companionOf(external)).from(new ArraySeq.ofRef<>(pairs));
  }
}
