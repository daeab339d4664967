package bulti.core.closure;

import bulti.core.reflect.InstanceField;
import java.io.Externalizable;
import java.io.Serializable;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** Proves that an object graph cannot change, and that serialization would copy it as it is. */
public final class Immutability {
  /** A larger graph, and so any cycle, is not looked into. */
  private static final int MOST_OBJECTS = 256;

  private static final int SMALL_DEPTH = 2;
  private static final int SHORT_STRING = 256;

  private static final Set<Class<?>> VALUES =
      Set.of(
          String.class,
          Boolean.class,
          Byte.class,
          Character.class,
          Short.class,
          Integer.class,
          Long.class,
          Float.class,
          Double.class);

  private static final Set<String> HOOKS =
      Set.of("readObject", "readResolve", "writeObject", "writeReplace");

  /** A class's reference fields, or nothing if its instances can change. */
  private static final ClassValue<Optional<List<InstanceField>>> REFERENCES =
      new ClassValue<>() {
        @Override
        protected Optional<List<InstanceField>> computeValue(Class<?> type) {
          try {
            return referencesOf(type);
          } catch (NoClassDefFoundError cannotBeLookedInto) {
            return Optional.empty();
          }
        }
      };

  private Immutability() {}

  /** Whether this is the class of strings, or of a primitive's boxes. */
  public static boolean isValue(Class<?> type) {
    return VALUES.contains(type);
  }

  /** Whether this is null, a string, a box or a pair of those. It looks no further. */
  public static boolean isValueOrPair(@Nullable Object record) {
    return record instanceof Tuple2<?, ?> pair
        ? isNullOrValue(pair._1()) && isNullOrValue(pair._2())
        : isNullOrValue(record);
  }

  /** Whether this cannot change, and is a number, a short string or a shallow object of such. */
  public static boolean isSmallValue(@Nullable Object value) {
    return isSmallValue(value, SMALL_DEPTH);
  }

  private static boolean isSmallValue(@Nullable Object value, int depthLeft) {
    if (value instanceof String text) {
      return text.length() <= SHORT_STRING;
    } else if (value == null
        || value instanceof Integer
        || value instanceof Long
        || value instanceof Double) {
      return true;
    }
    List<InstanceField> fields = REFERENCES.get(value.getClass()).orElse(null);
    if (fields == null || depthLeft == 0) {
      return isValue(value.getClass());
    }
    for (int i = 0; i < fields.size(); i++) {
      if (!isSmallValue(fields.get(i).reference(value), depthLeft - 1)) {
        return false;
      }
    }
    return true;
  }

  private static boolean isNullOrValue(@Nullable Object object) {
    return object == null || isValue(object.getClass());
  }

  static boolean holdsFor(@Nullable Object root) {
    return partsOf(root) != null;
  }

  /** The objects of the graph, or null if it can change. */
  static @Nullable List<@Nullable Object> partsOf(@Nullable Object root) {
    List<@Nullable Object> objects = new ArrayList<>();
    objects.add(root);
    for (int i = 0; i < objects.size(); i++) {
      Object object = objects.get(i);
      if (object == null
          || object instanceof Enum
          || object instanceof Class
          || isValue(object.getClass())) {
        continue;
      }
      Optional<List<InstanceField>> references = REFERENCES.get(object.getClass());
      if (references.isEmpty() || objects.size() > MOST_OBJECTS) {
        return null;
      }
      for (InstanceField field : references.get()) {
        objects.add(field.reference(object));
      }
    }
    return objects;
  }

  private static Optional<List<InstanceField>> referencesOf(Class<?> type) {
    // The JDK hides some of its classes' fields from reflection.
    if (type.isArray() || type.getClassLoader() == null || runsCodeWhenCopied(type)) {
      return Optional.empty();
    }
    if (!Serializable.class.isAssignableFrom(type)) {
      return Optional.empty();
    }
    List<InstanceField> references = new ArrayList<>();
    for (InstanceField field : InstanceField.allOf(type)) {
      if (!field.isFinal()
          || field.isTransient()
          || !Serializable.class.isAssignableFrom(field.field().getDeclaringClass())) {
        return Optional.empty();
      } else if (!field.type().isPrimitive()) {
        references.add(field);
      }
    }
    return Optional.of(references);
  }

  /** Such code may count on running once in each task. */
  private static boolean runsCodeWhenCopied(Class<?> type) {
    for (Class<?> owner = type;
        owner != null && owner != Object.class;
        owner = owner.getSuperclass()) {
      for (Method method : owner.getDeclaredMethods()) {
        // A lambda's one hook only says how to make the same lambda again.
        if (HOOKS.contains(method.getName()) && !owner.isHidden()) {
          return true;
        }
      }
    }
    return Externalizable.class.isAssignableFrom(type);
  }
}
