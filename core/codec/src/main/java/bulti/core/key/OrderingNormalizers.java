package bulti.core.key;

import static bulti.core.key.OrderedBytes.writeFraction;
import static bulti.core.key.OrderedBytes.writeText;
import static bulti.core.key.OrderedBytes.writeWhole;

import bulti.core.reflect.InstanceField;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import scala.Function1;
import scala.Option;
import scala.Product;
import scala.math.Ordering;

/**
 * Normalizers for the orderings that Scala's library composes: of strings and primitives, of tuples
 * and options of those, their reverses, and {@code Ordering.by}.
 */
@SuppressWarnings("NullAway") // A null key is meant to throw.
final class OrderingNormalizers {
  static final String LIBRARY = "scala.math.Ordering$";

  private OrderingNormalizers() {}

  static @Nullable KeyNormalizer of(Object ordering) {
    String name = ordering.getClass().getName();
    if (!name.startsWith(LIBRARY)) {
      return null;
    }
    return switch (name.substring(LIBRARY.length())) {
      case "String$" -> (key, out) -> writeText((String) key, out);
      case "Int$" -> (key, out) -> writeWhole((Integer) key, Integer.BYTES, out);
      case "Long$" -> (key, out) -> writeWhole((Long) key, Long.BYTES, out);
      case "Short$" -> (key, out) -> writeWhole((Short) key, Short.BYTES, out);
      case "Byte$" -> (key, out) -> writeWhole((Byte) key, 1, out);
      case "Char$" -> (key, out) -> writeWhole((Character) key, Integer.BYTES, out);
      case "Boolean$" -> (key, out) -> out.writeByte((Boolean) key ? 1 : 0);
      case "DeprecatedDoubleOrdering$", "Double$TotalOrdering$", "Double$IeeeOrdering$" ->
          (key, out) -> writeFraction((Double) key, out);
      case "DeprecatedFloatOrdering$", "Float$TotalOrdering$", "Float$IeeeOrdering$" ->
          (key, out) -> writeFraction((Float) key, out);
      case "Reverse" -> reversed(of(((Ordering<?>) ordering).reverse()));
      default -> composed(ordering);
    };
  }

  private static @Nullable KeyNormalizer composed(Object ordering) {
    List<InstanceField> fields = InstanceField.declaredBy(ordering.getClass());
    if (ordering instanceof Ordering.OptionOrdering<?> options) {
      return optional(of(options.optionOrdering()));
    } else if (ordering.getClass().getName().startsWith(LIBRARY + "Tuple")) {
      KeyNormalizer[] elements = new KeyNormalizer[fields.size()];
      for (int i = 0; i < elements.length; i++) {
        elements[i] =
            of(InstanceField.named(ordering.getClass(), "ord" + (i + 1)).reference(ordering));
        if (elements[i] == null) {
          return null;
        }
      }
      return (key, out) -> {
        for (int i = 0; i < elements.length; i++) {
          elements[i].write(((Product) key).productElement(i), out);
        }
      };
    }
    // Ordering.by and on give the only classes that hold just an ordering and a function.
    return fields.size() == 2
            && fields.get(0).type() == Ordering.class
            && fields.get(1).type() == Function1.class
        ? by(fields.get(1).reference(ordering), of(fields.get(0).reference(ordering)))
        : null;
  }

  @SuppressWarnings("unchecked")
  private static @Nullable KeyNormalizer by(Object function, @Nullable KeyNormalizer results) {
    var extract = (Function1<Object, ?>) Objects.requireNonNull(function);
    return results == null ? null : (key, out) -> results.write(extract.apply(key), out);
  }

  private static @Nullable KeyNormalizer optional(@Nullable KeyNormalizer content) {
    if (content == null) {
      return null;
    }
    return (key, out) -> {
      Option<?> option = (Option<?>) key;
      out.writeByte(option.isEmpty() ? 0 : 1);
      if (!option.isEmpty()) {
        content.write(option.get(), out);
      }
    };
  }

  private static @Nullable KeyNormalizer reversed(@Nullable KeyNormalizer forwards) {
    return forwards == null ? null : forwards.reversed();
  }
}
