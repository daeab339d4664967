package bulti.core.transport;

import bulti.core.bytes.DamagedDataException;
import bulti.core.closure.Closures;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Chooses the {@link WireFormat} of a type. Java serialization is for types that have no better
 * one.
 */
final class WireFormats {
  private WireFormats() {}

  /** The form of a type inside the {@code enclosing} classes. */
  static WireFormat of(Type type, Set<Class<?>> enclosing) {
    if (type instanceof Class<?> plain && plain.isPrimitive()) {
      return Scalar.of(plain);
    }
    return new OrNull(present(type, enclosing));
  }

  private static WireFormat present(Type type, Set<Class<?>> enclosing) {
    if (type instanceof ParameterizedType generic) {
      Type raw = generic.getRawType();
      Type[] arguments = generic.getActualTypeArguments();
      if (raw == List.class || raw == Collection.class || raw == Set.class) {
        return new Elements(of(arguments[0], enclosing), raw == Set.class);
      }
      if (raw == Map.class) {
        return new Entries(of(arguments[0], enclosing), of(arguments[1], enclosing));
      }
    }
    if (!(type instanceof Class<?> plain) || enclosing.contains(plain)) {
      return Scalar.SERIALIZED;
    }
    if (plain.isEnum()) {
      return new Constants(List.of((Object[]) plain.getEnumConstants()));
    }
    Set<Class<?>> inner = new HashSet<>(enclosing);
    inner.add(plain);
    if (plain.isInterface() && plain.isSealed()) {
      List<Class<?>> cases = new ArrayList<>(List.of(plain.getPermittedSubclasses()));
      cases.sort(Comparator.comparing(Class::getName));
      return new Cases(cases, cases.stream().map(one -> present(one, inner)).toList());
    }
    return FieldsWireFormat.suits(plain) ? new FieldsWireFormat(plain, inner) : Scalar.of(plain);
  }

  private enum Scalar implements WireFormat {
    FLAG,
    INT,
    LONG,
    DOUBLE,
    TEXT,
    BYTES,
    LONGS,
    SERIALIZED;

    private static final Map<Class<?>, Scalar> BY_CLASS =
        Map.of(
            boolean.class,
            FLAG,
            Boolean.class,
            FLAG,
            int.class,
            INT,
            Integer.class,
            INT,
            long.class,
            LONG,
            Long.class,
            LONG,
            double.class,
            DOUBLE,
            String.class,
            TEXT,
            byte[].class,
            BYTES,
            long[].class,
            LONGS);

    static Scalar of(Class<?> type) {
      return BY_CLASS.getOrDefault(type, SERIALIZED);
    }

    @Override
    public void write(@Nullable Object given, MessageOutput out) {
      Object value = Objects.requireNonNull(given);
      switch (this) {
        case FLAG -> out.body().writeByte((Boolean) value ? 1 : 0);
        case INT, LONG -> out.writeNumber(((Number) value).longValue());
        case DOUBLE -> out.body().writeLong(Double.doubleToRawLongBits((Double) value));
        case TEXT -> out.writeText((String) value);
        case BYTES -> out.writeBytes((byte[]) value);
        case LONGS -> writeLongs((long[]) value, out);
        case SERIALIZED -> out.writeBytes(serialize(value));
      }
    }

    @Override
    public Object read(MessageInput in) {
      return switch (this) {
        case FLAG -> in.readChoice(2) == 1;
        case INT -> (int) in.readNumber();
        case LONG -> in.readNumber();
        case DOUBLE -> Double.longBitsToDouble(in.body().readLong());
        case TEXT -> in.readText();
        case BYTES -> in.readBytes();
        case LONGS -> readLongs(in);
        case SERIALIZED -> deserialize(in.readBytes());
      };
    }

    private static void writeLongs(long[] numbers, MessageOutput out) {
      out.body().writeCount(numbers.length);
      for (long number : numbers) {
        out.writeNumber(number);
      }
    }

    private static long[] readLongs(MessageInput in) {
      long[] numbers = new long[in.readSize()];
      for (int i = 0; i < numbers.length; i++) {
        numbers[i] = in.readNumber();
      }
      return numbers;
    }

    private static byte[] serialize(Object value) {
      try {
        return Closures.serialize(value);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }

    private static Object deserialize(byte[] bytes) {
      try {
        return Closures.deserialize(bytes, WireFormats.class.getClassLoader());
      } catch (IOException e) {
        throw new DamagedDataException("An object in a message cannot be read: " + e, e);
      }
    }
  }

  private record OrNull(WireFormat present) implements WireFormat {
    @Override
    public void write(@Nullable Object value, MessageOutput out) {
      out.body().writeByte(value == null ? 0 : 1);
      if (value != null) {
        present.write(value, out);
      }
    }

    @Override
    public @Nullable Object read(MessageInput in) {
      return in.readChoice(2) == 0 ? null : present.read(in);
    }
  }

  private record Elements(WireFormat element, boolean distinct) implements WireFormat {
    @Override
    public void write(@Nullable Object value, MessageOutput out) {
      Object[] elements = ((Collection<?>) Objects.requireNonNull(value)).toArray();
      out.body().writeCount(elements.length);
      for (Object one : elements) {
        element.write(one, out);
      }
    }

    @Override
    public Object read(MessageInput in) {
      int size = in.readSize();
      Collection<@Nullable Object> elements =
          distinct ? new LinkedHashSet<>() : new ArrayList<>(size);
      for (int i = 0; i < size; i++) {
        elements.add(element.read(in));
      }
      return elements;
    }
  }

  private record Entries(WireFormat key, WireFormat value) implements WireFormat {
    @Override
    public void write(@Nullable Object map, MessageOutput out) {
      List<Map.Entry<?, ?>> entries =
          new ArrayList<>(((Map<?, ?>) Objects.requireNonNull(map)).entrySet());
      out.body().writeCount(entries.size());
      for (Map.Entry<?, ?> entry : entries) {
        key.write(entry.getKey(), out);
        value.write(entry.getValue(), out);
      }
    }

    @Override
    public Object read(MessageInput in) {
      Map<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>();
      for (int left = in.readSize(); left > 0; left--) {
        map.put(key.read(in), value.read(in));
      }
      return map;
    }
  }

  private record Constants(List<Object> constants) implements WireFormat {
    @Override
    public void write(@Nullable Object value, MessageOutput out) {
      out.body().writeCount(constants.indexOf(value));
    }

    @Override
    public Object read(MessageInput in) {
      return constants.get(in.readChoice(constants.size()));
    }
  }

  private record Cases(List<Class<?>> classes, List<WireFormat> forms) implements WireFormat {
    @Override
    public void write(@Nullable Object value, MessageOutput out) {
      int index = 0;
      while (!classes.get(index).isInstance(value)) {
        index++;
      }
      out.body().writeCount(index);
      forms.get(index).write(value, out);
    }

    @Override
    public @Nullable Object read(MessageInput in) {
      return forms.get(in.readChoice(forms.size())).read(in);
    }
  }
}
