package bulti.core.function;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * A function of one record. An API's own function types extend it, so that the engine calls the
 * user's code directly: an adapter between them would be one call site shared by every function,
 * which the compiler cannot inline through.
 */
@FunctionalInterface
public interface Unary<T extends @Nullable Object, R extends @Nullable Object>
    extends Serializable {
  R call(T value) throws Exception;
}
