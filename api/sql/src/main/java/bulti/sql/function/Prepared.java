package bulti.sql.function;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** Remembers what was made of the latest text, such as a pattern that is the same in each row. */
final class Prepared<T> implements Serializable {
  private static final long serialVersionUID = 1;

  @FunctionalInterface
  interface Maker<T> extends Serializable {
    T make(String text);
  }

  private record Entry<T>(String text, T made) {}

  private final Maker<T> maker;
  private transient @Nullable Entry<T> latest;

  Prepared(Maker<T> maker) {
    this.maker = maker;
  }

  T of(String text) {
    Entry<T> entry = latest;
    if (entry == null || !entry.text.equals(text)) {
      entry = new Entry<>(text, maker.make(text));
      latest = entry;
    }
    return entry.made;
  }
}
