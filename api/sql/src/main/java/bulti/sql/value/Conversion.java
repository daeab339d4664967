package bulti.sql.value;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** Makes one value of another, which is not null. */
@FunctionalInterface
public interface Conversion extends Serializable {
  Object apply(Object value);

  default @Nullable Object applyOrNull(@Nullable Object value) {
    return value == null ? null : apply(value);
  }
}
