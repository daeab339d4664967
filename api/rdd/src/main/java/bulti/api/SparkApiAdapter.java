package bulti.api;

import bulti.core.bytes.Codec;
import bulti.core.bytes.CodecProvider;
import bulti.core.plan.Partitioning;
import bulti.driver.JobFailedException;
import bulti.operators.ApiAdapter;
import bulti.operators.Joins;
import bulti.operators.MergeException;
import bulti.operators.MisuseException;
import bulti.operators.NoAnswerException;
import bulti.operators.RangeBounds;
import bulti.operators.RangePartitioning;
import java.util.Objects;
import java.util.ServiceLoader;
import org.apache.spark.HashPartitioner;
import org.apache.spark.RangePartitioner;
import org.apache.spark.SparkDriverExecutionException;
import org.apache.spark.SparkException;
import org.apache.spark.SparkUnsupportedOperationException;
import org.apache.spark.TaskContextImpl;
import org.apache.spark.api.java.Optional;
import org.jspecify.annotations.Nullable;

/** Gives operators Spark's exception classes, its partitioners and its Java {@link Optional}. */
public enum SparkApiAdapter implements ApiAdapter, Joins.Optionals {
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
    } else if (failure instanceof JobFailedException && cause != null) {
      for (FailureTranslator translator :
          ServiceLoader.load(FailureTranslator.class, FailureTranslator.class.getClassLoader())) {
        Exception translated = translator.translate(cause);
        if (translated != null) {
          return translated;
        }
      }
    }
    return new SparkException(message, cause);
  }

  @Override
  public Partitioning hashPartitioning(int partitions) {
    return new HashPartitioner(partitions);
  }

  @Override
  public RangePartitioning rangePartitioning(RangeBounds bounds) {
    return new RangePartitioner<>(bounds, 1);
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
