package bulti.core.closure;

import bulti.core.function.Unary;
import org.jspecify.annotations.Nullable;
import scala.Function1;

/**
 * A Scala function of one record. A chain of operators takes the function out and applies it
 * itself, so that it is inlined as a Java lambda is. In a flat map it returns an {@code
 * IterableOnce}.
 */
public final class ScalaUnary implements Unary<@Nullable Object, @Nullable Object> {
  private static final long serialVersionUID = 1;

  private final Function1<@Nullable Object, ?> function;

  @SuppressWarnings("unchecked")
  public ScalaUnary(Function1<?, ?> function) {
    this.function = (Function1<@Nullable Object, ?>) function;
  }

  public Function1<@Nullable Object, ?> function() {
    return function;
  }

  @Override
  @SuppressWarnings("NullAway") // It cannot see that the type argument allows null.
  public @Nullable Object call(@Nullable Object value) {
    return function.apply(value);
  }
}
