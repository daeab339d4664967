package bulti.sql.type;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** A map's entries, in their order. No key is null. */
public final class MapValue implements Serializable {
  private static final long serialVersionUID = 1;

  private final Object[] keys;
  private final @Nullable Object[] values;

  public MapValue(Object[] keys, @Nullable Object[] values) {
    this.keys = keys;
    this.values = values;
  }

  public Object[] keys() {
    return keys;
  }

  public @Nullable Object[] values() {
    return values;
  }

  public int size() {
    return keys.length;
  }
}
