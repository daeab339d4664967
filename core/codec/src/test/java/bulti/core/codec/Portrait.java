package bulti.core.codec;

import bulti.core.reflect.InstanceField;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;

/** All that a program can see of an object graph: classes, values, order and what is shared. */
final class Portrait {
  private static final Set<Class<?>> VALUES =
      Set.of(String.class, Boolean.class, Character.class, Class.class);

  private final IdentityHashMap<Object, Integer> seen = new IdentityHashMap<>();
  private final StringBuilder text = new StringBuilder();

  private Portrait() {}

  static String of(Object root) {
    Portrait portrait = new Portrait();
    portrait.draw(root);
    return portrait.text.toString();
  }

  private void draw(Object value) {
    if (value == null) {
      text.append("null ");
      return;
    }
    Class<?> type = value.getClass();
    text.append(type.isHidden() ? "lambda" : type.getName());
    boolean box = value instanceof Number && type.getPackageName().equals("java.lang");
    if (box || value instanceof Enum || VALUES.contains(type)) {
      text.append('=').append(value).append(' ');
      return;
    }
    Integer number = seen.putIfAbsent(value, seen.size());
    if (number != null) {
      text.append('#').append(number).append(' ');
      return;
    }
    text.append('(');
    drawContent(value, type);
    text.append(")\n");
  }

  private void drawContent(Object value, Class<?> type) {
    if (type.isArray()) {
      for (int i = 0; i < Array.getLength(value); i++) {
        draw(Array.get(value, i));
      }
    } else if (type.getName().matches(".*ImmutableCollections.(Set|Map).*")) {
      // Their order is left open.
      Collection<?> parts = value instanceof Map<?, ?> map ? map.entrySet() : (Set<?>) value;
      text.append(parts.stream().map(String::valueOf).sorted().toList());
    } else if (value instanceof Map<?, ?> map) {
      draw(map instanceof SortedMap<?, ?> sorted ? sorted.comparator() : null);
      map.forEach((key, part) -> Arrays.asList(key, part).forEach(this::draw));
    } else if (value instanceof Collection<?> parts) {
      draw(parts instanceof SortedSet<?> sorted ? sorted.comparator() : null);
      parts.forEach(this::draw);
    } else if (value instanceof BitSet bits) {
      text.append(bits).append(bits.size());
    } else if (type.getName().startsWith("java.")) {
      text.append(value);
    } else {
      InstanceField.allOf(type).forEach(field -> draw(valueOf(field.field(), value)));
    }
  }

  private static Object valueOf(Field field, Object owner) {
    try {
      field.setAccessible(true);
      return field.get(owner);
    } catch (IllegalAccessException e) {
      throw new LinkageError(field.toString(), e);
    }
  }
}
