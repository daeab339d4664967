package bulti.io.format;

import java.io.Serializable;
import java.util.Iterator;
import org.apache.hadoop.mapred.JobConf;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** Turns a partition's records into the pairs that an output format takes. */
@FunctionalInterface
public interface PairEncoding extends Serializable {
  PairEncoding AS_THEY_ARE = (records, attempt) -> records;

  /** The pairs, as {@link Tuple2}s. May set their classes in the attempt's configuration. */
  Iterator<? extends @Nullable Object> encode(Iterator<@Nullable Object> records, JobConf attempt);
}
