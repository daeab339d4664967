package bulti.core.codec;

import bulti.core.module.EngineModule;
import bulti.core.reflect.InstanceField;
import java.io.Externalizable;
import java.io.Serializable;
import java.lang.annotation.Annotation;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** What becomes of a class under Kryo by default, on any path. Worked out without loading Kryo. */
final class KryoRules {
  enum Treatment {
    /** As Java serialization would have it, though the objects that it holds go by these rules. */
    AS_JAVA,
    /** Its own methods of serialization run, and fields that they leave out are copied. */
    HOOKS,
    /** Its fields are copied. */
    FIELDS,
    /** See {@link PlainCopy}. */
    PLAIN_COPY,
    /** Kryo has a way of its own, which no form imitates. */
    KRYOS_OWN
  }

  private static final List<String> PLATFORM = platformPackages();

  private KryoRules() {}

  private static List<String> platformPackages() {
    List<String> prefixes =
        new ArrayList<>(
            List.of(
                "java.",
                "javax.",
                "jdk.",
                "sun.",
                "com.sun.proxy.",
                "scala.",
                "bulti.core.group."));
    for (EngineModule module : EngineModule.all()) {
      prefixes.addAll(module.recordPackages());
    }
    return prefixes;
  }

  /** The JDK's, Scala's and Bulti's own classes need no registration. */
  static boolean isPlatform(Class<?> type) {
    for (String prefix : PLATFORM) {
      if (type.getName().startsWith(prefix)) {
        return true;
      }
    }
    return false;
  }

  static Treatment treatmentOf(Class<?> type) {
    boolean serializable = Serializable.class.isAssignableFrom(type);
    if (type.isHidden() || Proxy.isProxyClass(type)) {
      return Treatment.AS_JAVA;
    } else if (isPlatform(type)) {
      if (serializable) {
        return Treatment.AS_JAVA;
      } else if (isContainer(type) || Map.Entry.class.isAssignableFrom(type)) {
        return Modifier.isPublic(type.getModifiers()) ? Treatment.KRYOS_OWN : Treatment.PLAIN_COPY;
      }
      // Copying these here spares Kryo the JVM flag that it would need to open them.
      return type == Object.class || type.getName().startsWith("java.util.Optional")
          ? Treatment.FIELDS
          : Treatment.KRYOS_OWN;
    } else if (isWrittenForKryo(type)) {
      return Treatment.KRYOS_OWN;
    } else if (hasHooks(type) && !isAvroGenerated(type)) {
      return Treatment.HOOKS;
    } else if (isContainer(type) && !type.isRecord()) {
      return treatmentOfContainer(type);
    } else if (inheritsPlatformFields(type)) {
      return serializable ? Treatment.HOOKS : Treatment.KRYOS_OWN;
    }
    return Treatment.FIELDS;
  }

  /** How a class goes whose treatment is {@code AS_JAVA} or {@code HOOKS}. */
  static SerialClass serialClass(Class<?> type) {
    if (isPlatform(type)) {
      return new SerialClass(type, Hooks.javasConstructor(type), false);
    }
    // Unless the class takes charge of writing, Kryo's users count on its ancestors' fields.
    return new SerialClass(
        type, constructor(type), !anyLevel(type, owner -> Hooks.writeObject(owner) != null));
  }

  /**
   * Kryo calls the constructor that takes no arguments, which shows only in transient fields. A
   * class that restores those by itself is made as Java serialization makes it.
   */
  static @Nullable Constructor<?> constructor(Class<?> type) {
    if (Externalizable.class.isAssignableFrom(type)) {
      return Hooks.plainConstructor(type);
    } else if (anyLevel(type, owner -> Hooks.readObject(owner) != null)) {
      return Hooks.javasConstructor(type);
    }
    for (InstanceField field : InstanceField.allOf(type)) {
      if (field.isTransient()) {
        Constructor<?> plain = Hooks.plainConstructor(type);
        return plain == null && hasHooks(type) ? Hooks.javasConstructor(type) : plain;
      }
    }
    return null;
  }

  private static boolean hasHooks(Class<?> type) {
    return Serializable.class.isAssignableFrom(type)
        && (Hooks.choosesItsOwnContent(type)
            || Hooks.writeReplace(type) != null
            || Hooks.readResolve(type) != null);
  }

  /** Their fields are all that they have, and their hooks would turn strings into {@code Utf8}s. */
  private static boolean isAvroGenerated(Class<?> type) {
    return Ancestors.named(type, "org.apache.avro.specific.SpecificRecordBase") != null;
  }

  private static boolean isContainer(Class<?> type) {
    return Collection.class.isAssignableFrom(type) || Map.class.isAssignableFrom(type);
  }

  /**
   * Kryo makes a collection empty and adds to it, which loses its other fields and fails for a view
   * or an immutable one. That is kept for those whose fields do not tell all.
   */
  private static Treatment treatmentOfContainer(Class<?> type) {
    boolean hashed = Set.class.isAssignableFrom(type) || Map.class.isAssignableFrom(type);
    boolean fieldsTellAll = true;
    boolean opaque = hasOnlyJdkSupertypes(type);
    for (InstanceField field : InstanceField.allOf(type)) {
      Field declared = field.field();
      if (!isPlatform(declared.getDeclaringClass())) {
        // An array may be a table, in which another process would look for a key elsewhere.
        fieldsTellAll &= !field.isTransient() && !(hashed && field.type().isArray());
        opaque &= declared.isSynthetic() || Modifier.isPrivate(declared.getModifiers());
      }
    }
    if (Hooks.plainConstructor(type) != null) {
      return fieldsTellAll ? Treatment.HOOKS : Treatment.KRYOS_OWN;
    }
    boolean view =
        (opaque || !fieldsTellAll)
            && !Modifier.isPublic(type.getModifiers())
            && !Serializable.class.isAssignableFrom(type);
    return view ? Treatment.PLAIN_COPY : Treatment.HOOKS;
  }

  private static boolean hasOnlyJdkSupertypes(Class<?> type) {
    return type.getSuperclass() != null
        && isPlatform(type.getSuperclass())
        && Arrays.stream(type.getInterfaces()).allMatch(KryoRules::isPlatform);
  }

  private static boolean isWrittenForKryo(Class<?> type) {
    if (Ancestors.named(type, "com.esotericsoftware.kryo.KryoSerializable") != null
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

  private static boolean anyLevel(Class<?> type, Predicate<Class<?>> test) {
    return Serializable.class.isAssignableFrom(type)
        && (test.test(type)
            || (type.getSuperclass() != null && anyLevel(type.getSuperclass(), test)));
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
