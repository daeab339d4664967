package bulti.api.sql;

import bulti.sql.setting.SqlOptions;
import bulti.sql.type.Primitive;
import bulti.sql.type.SqlArray;
import bulti.sql.type.SqlType;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import scala.collection.IterableFactory;
import scala.collection.mutable.ArraySeq;
import scala.jdk.javaapi.CollectionConverters;

/** Any array or collection, read as one of the {@code external} class. */
public record ArrayMapping(ValueMapping element, boolean containsNull, Class<?> external)
    implements ValueMapping {
  public ArrayMapping(ValueMapping element, Class<?> external) {
    this(element, element.nullable(), external);
  }

  @Override
  public SqlArray type() {
    return new SqlArray(element.type(), containsNull);
  }

  @Override
  public Translation writer(String path) {
    String inner = path + ".element";
    Translation each = ValueMapping.checked(element.writer(inner), containsNull, inner);
    return ValueMapping.nullSafe(value -> translated(elements(value, path), each));
  }

  @Override
  public Translation reader(SqlType actual, String path, SqlOptions options) {
    if (actual == Primitive.NULL) {
      return Translation.NONE;
    }
    if (!(actual instanceof SqlArray array)) {
      throw ValueMapping.wrongType(actual, "an array", path);
    }
    Translation each = element.reader(array.element(), path + ".element", options);
    return ValueMapping.nullSafe(value -> build(translated((Object[]) value, each)));
  }

  static @Nullable Object[] translated(@Nullable Object[] values, Translation each)
      throws Exception {
    @Nullable Object[] results = new Object[values.length];
    for (int i = 0; i < results.length; i++) {
      results[i] = each.call(values[i]);
    }
    return results;
  }

  private @Nullable Object[] elements(Object value, String path) {
    if (value instanceof Object[] array) {
      return array;
    } else if (value instanceof Iterable<?> iterable) {
      return drained(iterable.iterator());
    } else if (value instanceof scala.collection.Iterable<?> iterable) {
      return drained(CollectionConverters.asJava(iterable.iterator()));
    } else if (!value.getClass().isArray()) {
      throw ValueMapping.wrongClass(value, type(), path);
    }
    Object[] boxes = new Object[Array.getLength(value)];
    Arrays.setAll(boxes, i -> Array.get(value, i));
    return boxes;
  }

  private static @Nullable Object[] drained(Iterator<?> elements) {
    List<@Nullable Object> list = new ArrayList<>();
    elements.forEachRemaining(list::add);
    return list.toArray();
  }

  @SuppressWarnings("unchecked")
  private Object build(@Nullable Object[] elements) throws ReflectiveOperationException {
    if (external == ArraySeq.class) {
      return new ArraySeq.ofRef<>(elements);
    } else if (external == scala.collection.immutable.ArraySeq.class) {
      return new scala.collection.immutable.ArraySeq.ofRef<>(elements);
    } else if (external.isArray()) {
      Object array = Array.newInstance(external.getComponentType(), elements.length);
      for (int i = 0; i < elements.length; i++) {
        Array.set(array, i, elements[i]);
      }
      return array;
    } else if (Iterable.class.isAssignableFrom(external)) {
      var collection = (Collection<@Nullable Object>) Containers.newJavaContainer(external);
      collection.addAll(Arrays.asList(elements));
      return collection;
    }
    return ((IterableFactory<?>) Containers.companionOf(external))
        .from(new ArraySeq.ofRef<>(elements));
  }
}
