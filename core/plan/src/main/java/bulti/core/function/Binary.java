package bulti.core.function;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** A function of two values. An API's own function types extend it, as with {@link Unary}. */
@FunctionalInterface
public interface Binary<
        A extends @Nullable Object, B extends @Nullable Object, R extends @Nullable Object>
    extends Serializable {
  R call(A first, B second) throws Exception;
}
