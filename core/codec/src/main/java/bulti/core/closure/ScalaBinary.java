package bulti.core.closure;

import bulti.core.function.Binary;
import org.jspecify.annotations.Nullable;
import scala.Function2;

/** A Scala function of two values. */
public final class ScalaBinary
    implements Binary<@Nullable Object, @Nullable Object, @Nullable Object> {
  private static final long serialVersionUID = 1;

  private final Function2<@Nullable Object, @Nullable Object, ?> function;

  @SuppressWarnings("unchecked")
  public ScalaBinary(Function2<?, ?, ?> function) {
    this.function = (Function2<@Nullable Object, @Nullable Object, ?>) function;
  }

  public Function2<@Nullable Object, @Nullable Object, ?> function() {
    return function;
  }

  @Override
  @SuppressWarnings("NullAway") // It cannot see that the type arguments allow null.
  public @Nullable Object call(@Nullable Object first, @Nullable Object second) {
    return function.apply(first, second);
  }
}
