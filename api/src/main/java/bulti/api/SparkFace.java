package bulti.api;

import bulti.core.codec.Codec;
import bulti.core.codec.CodecProvider;
import bulti.driver.JobFailedException;
import bulti.driver.operator.Face;
import bulti.driver.operator.MergeException;
import bulti.driver.operator.MisuseException;
import bulti.driver.operator.NoAnswerException;
import java.util.Objects;
import org.apache.spark.SparkDriverExecutionException;
import org.apache.spark.SparkException;
import org.apache.spark.SparkUnsupportedOperationException;
import org.apache.spark.TaskContextImpl;
import org.apache.spark.api.java.Optional;
import org.jspecify.annotations.Nullable;

/** Gives operators Spark's exception classes and its {@link Optional}. */
enum SparkFace implements Face {
  INSTANCE;

  @Override
  public Codec newCodec() {
    RunningContext context = RunningContext.active();
    CodecProvider codecs =
        context == null ? TaskContextImpl.executor().codecs() : context.engine().codecs();
    return codecs.newCodec();
  }

  @Override
  public Exception translate(RuntimeException failure) {
    String message = String.valueOf(failure.getMessage());
    Throwable cause = failure.getCause();
    if (failure instanceof NoAnswerException) {
      return new SparkUnsupportedOperationException(message);
    } else if (failure instanceof MergeException && cause != null) {
      return new SparkDriverExecutionException(cause);
    } else if (failure instanceof JobFailedException && cause instanceof MisuseException) {
      return new SparkException(String.valueOf(cause.getMessage()));
    }
    return new SparkException(message, cause);
  }

  @Override
  public Object present(@Nullable Object value) {
    return Optional.of(
        Objects.requireNonNull(
            value,
            "An outer join cannot tell a null value from a missing one. Replace or filter out the"
                + " null values first."));
  }

  @Override
  public Object absent() {
    return Optional.empty();
  }
}
