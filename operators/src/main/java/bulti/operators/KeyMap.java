package bulti.operators;

import bulti.core.codec.Scalars;
import bulti.core.key.Keys;
import java.io.Serializable;
import java.util.AbstractMap;
import java.util.AbstractSet;
import java.util.HashMap;
import java.util.Iterator;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A hash map whose keys match as they do in a shuffle: arrays by content, for one. */
public final class KeyMap<K extends @Nullable Object, V extends @Nullable Object>
    extends AbstractMap<K, V> implements Serializable {
  private static final long serialVersionUID = 1;

  private final Map<@Nullable Object, V> entries = new HashMap<>();

  @Override
  public int size() {
    return entries.size();
  }

  @Override
  public boolean containsKey(@Nullable Object key) {
    return entries.containsKey(find(key));
  }

  @Override
  public @Nullable V get(@Nullable Object key) {
    V value = entries.get(wrap(key));
    return value != null ? value : entries.get(find(key));
  }

  @Override
  public @Nullable V put(@Nullable K key, @Nullable V value) {
    return entries.put(wrap(key), value);
  }

  @Override
  public @Nullable V remove(@Nullable Object key) {
    return entries.remove(wrap(key));
  }

  @Override
  public Set<Entry<K, V>> entrySet() {
    return new AbstractSet<>() {
      @Override
      public int size() {
        return entries.size();
      }

      @Override
      public Iterator<Entry<K, V>> iterator() {
        Iterator<Entry<@Nullable Object, V>> wrapped = entries.entrySet().iterator();
        return new Iterator<>() {
          @Override
          public boolean hasNext() {
            return wrapped.hasNext();
          }

          @Override
          public Entry<K, V> next() {
            return unwrap(wrapped.next());
          }

          @Override
          public void remove() {
            wrapped.remove();
          }
        };
      }
    };
  }

  /** Whether this very key is present, and not only a number of another class that equals it. */
  boolean holds(@Nullable Object key) {
    return entries.containsKey(wrap(key));
  }

  /** A program that looks a {@link Long} key up with an int literal finds it, as in a Scala map. */
  private @Nullable Object find(@Nullable Object key) {
    if (key instanceof Integer number && !entries.containsKey(key)) {
      return number.longValue();
    } else if (key instanceof Long number
        && number == number.intValue()
        && !entries.containsKey(key)) {
      return number.intValue();
    }
    return wrap(key);
  }

  @SuppressWarnings("unchecked") // Only keys of type K are put.
  private Entry<K, V> unwrap(Entry<@Nullable Object, V> entry) {
    if (!(entry.getKey() instanceof Wrapped wrapped)) {
      return (Entry<K, V>) entry;
    }
    return new SimpleEntry<>((K) wrapped.key, entry.getValue()) {
      @Override
      public V setValue(V value) {
        entry.setValue(value);
        return super.setValue(value);
      }
    };
  }

  /** Object files and checkpoints hold such maps, so which keys go bare cannot change. */
  private static @Nullable Object wrap(@Nullable Object key) {
    boolean bare = Scalars.isScalar(key) || key instanceof Float || key instanceof Character;
    return bare ? key : new Wrapped(key);
  }

  private static final class Wrapped implements Serializable {
    private static final long serialVersionUID = 1;

    final @Nullable Object key;

    Wrapped(@Nullable Object key) {
      this.key = key;
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Wrapped that && Keys.equal(key, that.key);
    }

    @Override
    public int hashCode() {
      return Keys.hash(key);
    }
  }
}
