package bulti.core.key;

import bulti.core.bytes.Raw;
import bulti.core.reflect.ClassFile;
import bulti.core.reflect.InstanceField;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Fields in which any two equal objects of a class agree.
 *
 * @param owner the class that defines {@code equals}
 * @param fields none if that method is not understood
 */
record ComparedFields(Class<?> owner, List<InstanceField> fields) {
  private static final ClassValue<ComparedFields> KNOWN =
      new ClassValue<>() {
        @Override
        protected ComparedFields computeValue(Class<?> type) {
          Class<?> owner = Keys.ownerOfEquals(type);
          try {
            return new ComparedFields(owner, find(owner));
          } catch (NoClassDefFoundError absentFieldType) {
            return new ComparedFields(owner, List.of());
          }
        }
      };

  /** The object's parts, or null if only its own methods know them. */
  static @Nullable KeyParts partsOf(Object object) {
    ComparedFields compared = KNOWN.get(object.getClass());
    if (compared.fields.isEmpty()) {
      return null;
    }
    List<@Nullable Object> values = new ArrayList<>(compared.fields.size());
    for (InstanceField field : compared.fields) {
      values.add(compared.owner.isRecord() ? field.reflect(object) : read(field, object));
    }
    return new KeyParts(compared.owner.getName(), values, true);
  }

  private static List<InstanceField> find(Class<?> owner) {
    if (Keys.isComparedByComponents(owner)) {
      return InstanceField.declaredBy(owner);
    }
    ClassFile file = ClassFile.of(owner).orElse(null);
    if (file == null) {
      return List.of();
    }
    Set<String> hashed = EqualsMethod.hashedFieldsOf(file);
    List<InstanceField> all = InstanceField.allOf(owner);
    List<InstanceField> fields = new ArrayList<>();
    for (EqualsMethod.Comparison comparison : EqualsMethod.comparisonsOf(file)) {
      InstanceField field =
          all.stream()
              .filter(each -> each.name().equals(comparison.field))
              .findFirst()
              .orElse(null);
      if (field == null || !isSafeToFollow(field.type(), comparison, hashed)) {
        return List.of();
      }
      fields.add(field);
    }
    return fields;
  }

  /** An object that {@code hashCode} does not enter may be vast, or lead back to its holder. */
  private static boolean isSafeToFollow(
      Class<?> type, EqualsMethod.Comparison comparison, Set<String> hashed) {
    return type.isPrimitive()
        || type.isEnum()
        || (comparison.byMethod
            && (type == String.class
                || Number.class.isAssignableFrom(type)
                || hashed.contains(comparison.field)));
  }

  private static @Nullable Object read(InstanceField field, Object object) {
    Class<?> type = field.type();
    if (!type.isPrimitive()) {
      return field.reference(object);
    } else if (type == long.class) {
      return Raw.UNSAFE.getLong(object, field.offset());
    } else if (type == int.class) {
      return Raw.UNSAFE.getInt(object, field.offset());
    } else if (type == double.class) {
      return Raw.UNSAFE.getDouble(object, field.offset());
    } else if (type == float.class) {
      return Raw.UNSAFE.getFloat(object, field.offset());
    } else if (type == short.class || type == char.class) {
      return Raw.UNSAFE.getShort(object, field.offset());
    }
    return Raw.UNSAFE.getByte(object, field.offset());
  }
}
