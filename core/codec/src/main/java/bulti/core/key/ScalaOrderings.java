package bulti.core.key;

import java.util.Comparator;
import java.util.Set;
import scala.math.Ordering;

/** Recognises Scala's standard orderings, so that strings and numbers sort undecoded. */
public final class ScalaOrderings {
  /** These compare as their keys' {@code compareTo} does: -0.0 before 0.0, and NaN last. */
  private static final Set<String> NATURAL =
      Set.of(
          "scala.math.Ordering$String$",
          "scala.math.Ordering$Int$",
          "scala.math.Ordering$Long$",
          "scala.math.Ordering$DeprecatedDoubleOrdering$",
          "scala.math.Ordering$Double$TotalOrdering$",
          "scala.math.Ordering$Double$IeeeOrdering$");

  private ScalaOrderings() {}

  /** The JDK's natural order or its reverse if the ordering is that, and otherwise the ordering. */
  public static Comparator<?> comparator(Ordering<?> ordering) {
    Class<?> type = ordering.getClass();
    if (NATURAL.contains(type.getName())) {
      return Comparator.naturalOrder();
    } else if (type.getName().equals("scala.math.Ordering$Reverse")
        && NATURAL.contains(ordering.reverse().getClass().getName())) {
      return Comparator.reverseOrder();
    }
    return ordering;
  }
}
