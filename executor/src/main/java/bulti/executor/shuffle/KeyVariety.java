package bulti.executor.shuffle;

import bulti.core.codec.Scalars;
import bulti.core.reflect.InstanceField;
import bulti.core.reflect.ScalaObjects;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The classes and enum constants that keys have had in one place: as the key itself, or in a field
 * or element of it. A hash differs between JVMs through the address of such a part, so keys that
 * bring nothing new hash as the earlier ones did. Safe for any thread.
 */
final class KeyVariety {
  /** Parts may lead in a circle. */
  private static final int DEEPEST = 6;

  /** A class or a constant, and what has been seen in its fields, or else among its elements. */
  @SuppressWarnings("ArrayRecordComponent") // Read for every key, and never compared.
  private record Kind(Object identity, InstanceField[] fields, KeyVariety[] places) {}

  private final int depth;
  private final Map<Object, Kind> kinds = new ConcurrentHashMap<>();

  /** Any thread's last. A kind's fields are final, so it is safe to read without a lock. */
  private @Nullable Kind last;

  KeyVariety(int depth) {
    this.depth = depth;
  }

  /** Whether all of this part has been seen in its place. */
  boolean covers(@Nullable Object part) {
    return visit(part, false);
  }

  void add(Object part) {
    visit(part, true);
  }

  private boolean visit(@Nullable Object part, boolean adding) {
    if (part == null || Scalars.isScalar(part) || depth == DEEPEST) {
      return true;
    }
    Object identity = part instanceof Enum ? part : part.getClass();
    Kind kind = last;
    if (kind == null || kind.identity() != identity) {
      kind =
          adding ? kinds.computeIfAbsent(identity, any -> kindOf(part, any)) : kinds.get(identity);
      if (kind == null) {
        return false;
      } else if (adding) {
        last = kind;
      }
    }
    if (kind.fields().length < kind.places().length) {
      return visitElements(part, kind.places(), adding);
    }
    for (int i = 0; i < kind.fields().length; i++) {
      if (!kind.places()[i].visit(kind.fields()[i].reference(part), adding)) {
        return false;
      }
    }
    return true;
  }

  private static boolean visitElements(Object container, KeyVariety[] places, boolean adding) {
    if (container instanceof Map<?, ?> map) {
      return places[0].visitAll(map.keySet(), adding) && places[1].visitAll(map.values(), adding);
    }
    return places[0].visitAll(
        container instanceof Object[] array ? Arrays.asList(array) : (Collection<?>) container,
        adding);
  }

  private boolean visitAll(Collection<?> parts, boolean adding) {
    for (Object part : parts) {
      if (!visit(part, adding)) {
        return false;
      }
    }
    return true;
  }

  private Kind kindOf(Object part, Object identity) {
    boolean container =
        part instanceof Collection || part instanceof Map || part instanceof Object[];
    List<InstanceField> fields =
        container
                || part instanceof Enum
                || part instanceof Class
                || ScalaObjects.isObject(part.getClass())
            ? List.of()
            : InstanceField.allOf(part.getClass()).stream().filter(KeyVariety::mayVary).toList();
    KeyVariety[] places = new KeyVariety[container ? 2 : fields.size()];
    Arrays.setAll(places, any -> new KeyVariety(depth + 1));
    return new Kind(identity, fields.toArray(InstanceField[]::new), places);
  }

  private static boolean mayVary(InstanceField field) {
    return !field.type().isPrimitive() && field.type() != String.class && !field.isTransient();
  }
}
