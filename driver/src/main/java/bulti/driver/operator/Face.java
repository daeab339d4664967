package bulti.driver.operator;

import bulti.core.codec.Codec;
import bulti.core.codec.CodecProvider;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** What operators need from the API that calls them. It travels to tasks inside functions. */
public interface Face extends CodecProvider, Serializable {
  /** A codec of the running application, on the driver or in a task. */
  @Override
  Codec newCodec();

  /** The exception that the API's users expect in place of one of the engine's. */
  Exception translate(RuntimeException failure);

  /** The side of an outer join that found a value. */
  Object present(@Nullable Object value);

  /** The side of an outer join that found none. */
  Object absent();
}
