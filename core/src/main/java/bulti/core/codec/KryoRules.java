package bulti.core.codec;

import bulti.core.reflect.InstanceField;
import java.io.Serializable;
import java.lang.annotation.Annotation;
import java.lang.reflect.Proxy;
import java.util.Collection;
import java.util.List;
import java.util.Map;

/** What Kryo makes of a class by default, worked out without loading Kryo. */
final class KryoRules {
  private static final List<String> PLATFORM =
      List.of(
          "java.",
          "javax.",
          "jdk.",
          "sun.",
          "com.sun.proxy.",
          "scala.",
          "bulti.core.group.",
          "bulti.driver.",
          "bulti.executor.",
          "org.apache.spark.api.java.",
          "org.apache.spark.util.");

  private KryoRules() {}

  /** The JDK's, Scala's and Bulti's own classes need no registration. */
  static boolean isPlatform(Class<?> type) {
    for (String prefix : PLATFORM) {
      if (type.getName().startsWith(prefix)) {
        return true;
      }
    }
    return false;
  }

  /** False for the classes that are sent as Java serialization would, with Kryo or without. */
  static boolean appliesTo(Class<?> type) {
    if (!isPlatform(type)) {
      return !type.isHidden() && !Proxy.isProxyClass(type);
    }
    // Copying these here spares Kryo the JVM flag that it would need to open them.
    return !Serializable.class.isAssignableFrom(type)
        && (Map.Entry.class.isAssignableFrom(type)
            || type.getName().startsWith("java.util.Optional"));
  }

  /** Whether Kryo would do anything but copy the fields, or a record's components. */
  static boolean hasOwnSerializer(Class<?> type) {
    if (Collection.class.isAssignableFrom(type)
        || Map.class.isAssignableFrom(type)
        || inheritsPlatformFields(type)
        || Ancestors.named(type, "com.esotericsoftware.kryo.KryoSerializable") != null
        || isAnyKryos(type.getAnnotations())) {
      return true;
    }
    for (InstanceField field : InstanceField.allOf(type)) {
      if (isAnyKryos(field.field().getAnnotations())) {
        return true;
      }
    }
    return false;
  }

  /** Whether a superclass from the JDK has state, as an exception's or a date's has. */
  static boolean inheritsPlatformFields(Class<?> type) {
    Class<?> owner = type.getSuperclass();
    while (owner != null && !owner.getName().startsWith("java.")) {
      owner = owner.getSuperclass();
    }
    return owner != null && !InstanceField.allOf(owner).isEmpty();
  }

  private static boolean isAnyKryos(Annotation[] annotations) {
    for (Annotation annotation : annotations) {
      if (annotation.annotationType().getName().startsWith("com.esotericsoftware.")) {
        return true;
      }
    }
    return false;
  }
}
