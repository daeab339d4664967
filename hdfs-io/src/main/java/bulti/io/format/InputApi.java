package bulti.io.format;

import java.io.Closeable;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import org.apache.hadoop.mapred.JobConf;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** The differences between Hadoop's two APIs for input. */
interface InputApi extends Serializable {
  Class<?> format();

  /** The format, or the class from which it inherits the method that makes its readers. */
  Class<?> readerOwner();

  default Class<?> ownerOf(String method, Class<?>... parameters) {
    try {
      return format().getMethod(method, parameters).getDeclaringClass();
    } catch (NoSuchMethodException e) {
      throw new IllegalArgumentException(
          format().getName() + " is no input format of this API.", e);
    }
  }

  List<Piece> splits(JobConf job) throws IOException, InterruptedException;

  Reader open(Object split, JobConf attempt) throws IOException, InterruptedException;

  /** An input split, and what the API says of it. */
  @SuppressWarnings("ArrayRecordComponent") // Pieces are never compared.
  record Piece(Object split, long length, String @Nullable [] hosts) {}

  /** The records of one split. */
  interface Reader extends Closeable {
    /** A key and a value that no other record shares, or null at the end. */
    @Nullable Tuple2<@Nullable Object, @Nullable Object> next()
        throws IOException, InterruptedException;
  }
}
