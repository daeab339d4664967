package bulti.core.codec;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Turns one Avro library's schemas into text and back, each of them once. Safe for any thread. */
final class AvroSchemas {
  private static final int RECENT = 1 << 10;
  private static final ClassValue<AvroSchemas> BY_LIBRARY =
      new ClassValue<>() {
        @Override
        protected AvroSchemas computeValue(Class<?> schemaClass) {
          return new AvroSchemas(schemaClass);
        }
      };

  private record Printed(Object schema, RepeatedText text) {}

  private final Class<?> schemaClass;
  private final Map<String, Object> parsed = new ConcurrentHashMap<>();

  /** By identity, since equal schemas may differ in their aliases and documentation. */
  private final @Nullable Printed[] recent = new Printed[RECENT];

  private AvroSchemas(Class<?> schemaClass) {
    this.schemaClass = schemaClass;
  }

  static AvroSchemas of(Class<?> schemaClass) {
    return BY_LIBRARY.get(schemaClass);
  }

  RepeatedText textOf(Object schema) {
    // Each schema has two places, lest two that alternate keep pushing each other out.
    int slot = System.identityHashCode(schema) & (RECENT - 2);
    for (int i = slot; i <= slot + 1; i++) {
      Printed known = recent[i];
      if (known != null && known.schema == schema) {
        return known.text;
      }
    }
    Printed printed = new Printed(schema, new RepeatedText(schema.toString().intern()));
    recent[slot + 1] = recent[slot];
    recent[slot] = printed;
    return printed.text;
  }

  Object parse(RepeatedText text) {
    Object schema = parsed.get(text.text());
    return schema != null ? schema : parsed.computeIfAbsent(text.text(), this::parseLeniently);
  }

  /** The schemas of real files have names and defaults that a strict parser refuses. */
  private Object parseLeniently(String text) {
    try {
      Class<?> type = schemaClass.getClassLoader().loadClass(schemaClass.getName() + "$Parser");
      Object parser = lenientInNames(type);
      type.getMethod("setValidateDefaults", boolean.class).invoke(parser, false);
      return type.getMethod("parse", String.class).invoke(parser, text);
    } catch (ReflectiveOperationException e) {
      throw Hooks.unwrap(e);
    }
  }

  private Object lenientInNames(Class<?> type) throws ReflectiveOperationException {
    try {
      Class<?> validator = schemaClass.getClassLoader().loadClass("org.apache.avro.NameValidator");
      return type.getConstructor(validator)
          .newInstance(validator.getField("NO_VALIDATION").get(null));
    } catch (ClassNotFoundException | NoSuchMethodException beforeAvro112) {
      return type.getMethod("setValidate", boolean.class)
          .invoke(type.getConstructor().newInstance(), false);
    }
  }
}
