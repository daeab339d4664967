package bulti.operators;

import bulti.core.function.Binary;
import bulti.core.function.Rethrow;
import bulti.core.function.Unary;
import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/** Lets operators, which see records as objects, call functions that an API has typed. */
@SuppressWarnings("unchecked")
final class Functions {
  private Functions() {}

  static Unary<Object, Object> untyped(Unary<?, ?> function) {
    return (Unary<Object, Object>) function;
  }

  static Binary<Object, Object, Object> untyped(Binary<?, ?, ?> function) {
    return (Binary<Object, Object, Object>) function;
  }

  /** A null order is the natural one. */
  static Comparator<@Nullable Object> ordering(@Nullable Comparator<?> order) {
    return order == null ? NaturalOrder.INSTANCE : (Comparator<@Nullable Object>) order;
  }

  /** Calls the function on records, which may be null, letting what it throws pass undeclared. */
  @SuppressWarnings("NullAway") // The checker does not follow the nullness of type arguments.
  static @Nullable Object call(
      Binary<?, ?, ?> function, @Nullable Object first, @Nullable Object second) {
    try {
      return untyped(function).call(first, second);
    } catch (Exception e) {
      throw Rethrow.unchecked(e);
    }
  }

  private enum NaturalOrder implements Comparator<@Nullable Object> {
    INSTANCE;

    @Override
    public int compare(@Nullable Object left, @Nullable Object right) {
      if (left instanceof String text && right instanceof String other) {
        return text.compareTo(other);
      }
      if (left instanceof Long number && right instanceof Long other) {
        return Long.compare(number, other);
      }
      if (left == null || right == null) {
        throw new NullPointerException(
            "null has no natural order. Pass a comparator that places it.");
      }
      if (!(left instanceof Comparable)) {
        throw new ClassCastException(
            left.getClass().getName() + " is not Comparable. Pass a comparator to order it.");
      }
      return ((Comparable<Object>) left).compareTo(right);
    }
  }
}
