package bulti.core.size;

import bulti.core.bytes.Raw;
import bulti.core.reflect.InstanceField;
import java.lang.ref.Reference;
import java.util.ArrayList;
import java.util.List;

/** What one instance of a class takes by itself, and the fields through which it holds others. */
record Footprint(long bytes, List<InstanceField> references) {
  static final int REFERENCE_BYTES = Raw.UNSAFE.arrayIndexScale(Object[].class);

  /** An array's header is an object's and a length. */
  private static final long HEADER_BYTES = Raw.BYTES - Integer.BYTES;

  private static final ClassValue<Footprint> FOOTPRINTS =
      new ClassValue<>() {
        @Override
        protected Footprint computeValue(Class<?> type) {
          return measure(type);
        }
      };

  static Footprint of(Class<?> type) {
    return FOOTPRINTS.get(type);
  }

  static long ofArray(Class<?> elementType, int length) {
    return align(Raw.BYTES + (long) length * width(elementType));
  }

  private static Footprint measure(Class<?> type) {
    if (isPartOfTheProcess(type)) {
      return new Footprint(0, List.of());
    }
    long bytes = HEADER_BYTES;
    List<InstanceField> references = new ArrayList<>();
    try {
      for (InstanceField field : InstanceField.allOf(type)) {
        bytes += width(field.type());
        if (!field.type().isPrimitive() && field.field().getDeclaringClass() != Reference.class) {
          references.add(field);
        }
      }
    } catch (NoClassDefFoundError absentFieldType) {
      // A class works without the types of fields that it never fills, but cannot be looked into.
      bytes += 8L * REFERENCE_BYTES;
    }
    return new Footprint(align(bytes), references);
  }

  /** Letting go of a record frees none of these, and they lead to everything else. */
  private static boolean isPartOfTheProcess(Class<?> type) {
    return type == Class.class
        || type == Module.class
        || Enum.class.isAssignableFrom(type)
        || ClassLoader.class.isAssignableFrom(type)
        || Thread.class.isAssignableFrom(type);
  }

  private static int width(Class<?> type) {
    if (!type.isPrimitive()) {
      return REFERENCE_BYTES;
    } else if (type == long.class || type == double.class) {
      return 8;
    } else if (type == int.class || type == float.class) {
      return 4;
    }
    return type == short.class || type == char.class ? 2 : 1;
  }

  private static long align(long bytes) {
    return (bytes + 7) & ~7L;
  }
}
