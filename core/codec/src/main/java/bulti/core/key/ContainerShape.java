package bulti.core.key;

import bulti.core.group.Group;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Lists, groups, sets, maps and maps' entries, by the rules of their interfaces. */
final class ContainerShape extends Shape {
  /** False where a library or the user wrote {@code equals}, which may follow other rules. */
  private final boolean standard;

  ContainerShape(Class<?> type) {
    Class<?> owner = Keys.ownerOfEquals(type);
    standard =
        owner == Group.class
            || (owner.getName().startsWith("java.util.") && owner != IdentityHashMap.class);
  }

  static boolean covers(Class<?> type) {
    return List.class.isAssignableFrom(type)
        || Set.class.isAssignableFrom(type)
        || Map.class.isAssignableFrom(type)
        || Map.Entry.class.isAssignableFrom(type)
        || Group.class.isAssignableFrom(type);
  }

  @Override
  int hash(Object key) {
    if (!standard) {
      int own = key.hashCode();
      if (own != hashByInterface(key)) {
        return own;
      }
    }
    if (key instanceof Map.Entry<?, ?> entry) {
      return hashEntry(entry);
    }
    int sum = 0;
    if (key instanceof Map<?, ?> map) {
      for (Map.Entry<?, ?> entry : map.entrySet()) {
        sum += hashEntry(entry);
      }
    } else if (key instanceof Set<?> set) {
      for (Object element : set) {
        sum += Keys.hash(element);
      }
    } else {
      return hashInOrder((Collection<?>) key);
    }
    return sum;
  }

  @Override
  boolean equal(Object key, Object other) {
    if (!standard) {
      return key.equals(other);
    } else if (key instanceof List<?> list) {
      return other instanceof List<?> others && equalInOrder(list, others);
    } else if (key instanceof Group group) {
      return other instanceof Group others && equalInOrder(group, others);
    } else if (key instanceof Map.Entry<?, ?> entry) {
      return other instanceof Map.Entry<?, ?> theirs
          && Keys.equal(entry.getKey(), theirs.getKey())
          && Keys.equal(entry.getValue(), theirs.getValue());
    } else if (key.equals(other)) {
      return true;
    } else if (key instanceof Map<?, ?> map) {
      return other instanceof Map<?, ?> others
          && equalInAnyOrder(map.entrySet(), others.entrySet());
    }
    return other instanceof Set<?> others && equalInAnyOrder((Set<?>) key, others);
  }

  @Override
  @Nullable KeyParts parts(Object key) {
    if (!standard && key.hashCode() != hashByInterface(key)) {
      return null;
    } else if (key instanceof Map.Entry<?, ?> entry) {
      return new KeyParts("entry", Arrays.asList(entry.getKey(), entry.getValue()), true);
    } else if (key instanceof Map<?, ?> map) {
      return new KeyParts("map", map.entrySet(), false);
    }
    return key instanceof Set<?> set
        ? new KeyParts("set", set, false)
        : new KeyParts("list", (Collection<?>) key, true);
  }

  static int hashInOrder(Collection<?> elements) {
    int hash = 1;
    for (Object element : elements) {
      hash = 31 * hash + Keys.hash(element);
    }
    return hash;
  }

  static boolean equalInOrder(Collection<?> left, Collection<?> right) {
    if (left.size() != right.size()) {
      return false;
    }
    Iterator<?> theirs = right.iterator();
    for (Object element : left) {
      if (!Keys.equal(element, theirs.next())) {
        return false;
      }
    }
    return true;
  }

  private static boolean equalInAnyOrder(Set<?> left, Set<?> right) {
    return left.size() == right.size() && count(left).equals(count(right));
  }

  /** Counts, because a set may hold several arrays of one content. */
  private static Map<Key, Integer> count(Set<?> elements) {
    Map<Key, Integer> counts = new HashMap<>();
    for (Object element : elements) {
      Object stable =
          element instanceof Map.Entry<?, ?> entry
              ? Arrays.asList(entry.getKey(), entry.getValue())
              : element;
      counts.merge(new Key(stable), 1, Integer::sum);
    }
    return counts;
  }

  private static int hashEntry(Map.Entry<?, ?> entry) {
    return Keys.hash(entry.getKey()) ^ Keys.hash(entry.getValue());
  }

  /** What {@code hashCode} returns in a container that keeps to its interface. */
  private static int hashByInterface(Object container) {
    if (container instanceof Map.Entry<?, ?> entry) {
      return Objects.hashCode(entry.getKey()) ^ Objects.hashCode(entry.getValue());
    } else if (container instanceof List<?> list) {
      return Arrays.hashCode(list.toArray());
    }
    int sum = 0;
    for (Object element :
        container instanceof Map<?, ?> map ? map.entrySet() : (Collection<?>) container) {
      sum += Objects.hashCode(element);
    }
    return sum;
  }
}
