package bulti.core.codec;

import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Avro's generic data, as a schema and the values that it holds. The values arrive as they are,
 * also where they do not fit the schema yet. These descriptions are part of the checkpoint format.
 */
final class AvroSurrogate implements Surrogate {
  private static final String GENERIC = "org.apache.avro.generic.GenericData$";

  private enum Kind {
    SCHEMA,
    UTF8,
    RECORD,
    ARRAY,
    SYMBOL,
    FIXED
  }

  private final Kind kind;
  private final AvroSchemas schemas;
  private final Map<String, Method> methods = new HashMap<>();
  private final @Nullable Constructor<?> constructor;

  private AvroSurrogate(Kind kind, Class<?> type) throws ReflectiveOperationException {
    this.kind = kind;
    Class<?> schema = Class.forName("org.apache.avro.Schema", false, type.getClassLoader());
    Class<?> made =
        kind == Kind.ARRAY ? schema.getClassLoader().loadClass(GENERIC + "Array") : type;
    schemas = AvroSchemas.of(schema);
    constructor =
        switch (kind) {
          case SCHEMA -> null;
          case UTF8 -> made.getConstructor(byte[].class);
          case RECORD -> made.getConstructor(schema);
          case ARRAY -> made.getConstructor(schema, Collection.class);
          case SYMBOL -> made.getConstructor(schema, String.class);
          case FIXED -> made.getConstructor(schema, byte[].class);
        };
    if (kind == Kind.UTF8) {
      keep(type.getMethod("getBytes"), type.getMethod("getByteLength"));
    } else if (kind != Kind.SCHEMA) {
      keep(type.getMethod("getSchema"));
    }
    if (kind == Kind.RECORD) {
      keep(type.getMethod("get", int.class), type.getMethod("put", int.class, Object.class));
      keep(schema.getMethod("getFields"));
    } else if (kind == Kind.FIXED) {
      keep(type.getMethod("bytes"));
    }
  }

  static @Nullable Surrogate find(Class<?> type) {
    Kind kind =
        switch (type.getName()) {
          case "org.apache.avro.util.Utf8" -> Kind.UTF8;
          case GENERIC + "Record" -> Kind.RECORD;
          case GENERIC + "EnumSymbol" -> Kind.SYMBOL;
          case GENERIC + "Fixed" -> Kind.FIXED;
          default ->
              Ancestors.named(type, "org.apache.avro.Schema") != null
                  ? Kind.SCHEMA
                  : Ancestors.named(type, "org.apache.avro.generic.GenericArray") != null
                      ? Kind.ARRAY
                      : null;
        };
    try {
      return kind == null ? null : new AvroSurrogate(kind, type);
    } catch (ReflectiveOperationException e) {
      throw Hooks.unwrap(e);
    }
  }

  @Override
  public Object describe(Object value) {
    if (kind == Kind.SCHEMA) {
      return schemas.textOf(value);
    } else if (kind == Kind.UTF8) {
      // A reader reuses the array, which may be longer than the text.
      return Arrays.copyOf((byte[]) get("getBytes", value), (Integer) get("getByteLength", value));
    }
    Object schema = call("getSchema", value);
    List<@Nullable Object> parts = new ArrayList<>();
    parts.add(schema == null ? null : schemas.textOf(schema));
    switch (kind) {
      case RECORD -> {
        int count = ((List<?>) get("getFields", Objects.requireNonNull(schema))).size();
        for (int i = 0; i < count; i++) {
          parts.add(call("get", value, i));
        }
      }
      case ARRAY -> parts.addAll((Collection<?>) value);
      case SYMBOL -> parts.add(value.toString());
      default -> parts.add(call("bytes", value));
    }
    return parts.toArray();
  }

  @Override
  public Object rebuild(Object description) {
    if (constructor == null) {
      return schemas.parse((RepeatedText) description);
    } else if (kind == Kind.UTF8) {
      return Hooks.construct(constructor, description);
    }
    @Nullable Object[] parts = (Object[]) description;
    Object schema = parts[0] instanceof RepeatedText text ? schemas.parse(text) : null;
    if (kind != Kind.RECORD) {
      Object content =
          kind == Kind.ARRAY ? Arrays.asList(parts).subList(1, parts.length) : parts[1];
      return Hooks.construct(constructor, schema, content);
    }
    Object record = Hooks.construct(constructor, schema);
    for (int i = 1; i < parts.length; i++) {
      call("put", record, i - 1, parts[i]);
    }
    return record;
  }

  private void keep(Method... found) {
    for (Method method : found) {
      method.setAccessible(true);
      methods.put(method.getName(), method);
    }
  }

  private Object get(String method, Object target) {
    return Objects.requireNonNull(call(method, target));
  }

  private @Nullable Object call(String method, Object target, @Nullable Object... arguments) {
    try {
      return Objects.requireNonNull(methods.get(method)).invoke(target, arguments);
    } catch (ReflectiveOperationException e) {
      throw Hooks.unwrap(e);
    }
  }
}
