package bulti.executor.table;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A key's hash changed on its way, so equal keys would not meet. */
public final class UnstableHashException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public UnstableHashException(@Nullable Object key) {
    super(
        "The hashCode of the key class "
            + describe(key)
            + " differs between copies of a key or between JVMs, so equal keys would not meet."
            + " Define equals and hashCode from the key's serialized fields, hashing an enum by its"
            + " name() and an array by Arrays.hashCode.");
  }

  /** Names the parts of a tuple too, since one of them is the culprit. */
  private static String describe(@Nullable Object key) {
    if (key == null) {
      return "null";
    }
    List<String> parts = new ArrayList<>();
    if (key instanceof scala.Product tuple) {
      for (int i = 0; i < tuple.productArity(); i++) {
        parts.add(describe(tuple.productElement(i)));
      }
    }
    return key.getClass().getName() + (parts.isEmpty() ? "" : " of " + parts);
  }
}
