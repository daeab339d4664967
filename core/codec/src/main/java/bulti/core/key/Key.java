package bulti.core.key;

import org.jspecify.annotations.Nullable;

/** Stands for a key in a {@code HashMap}, so that the map matches keys as {@link Keys} does. */
public record Key(@Nullable Object value) {
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Key key && Keys.equal(value, key.value);
  }

  @Override
  public int hashCode() {
    return Keys.hash(value);
  }
}
