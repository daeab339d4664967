package bulti.io.format;

import bulti.core.task.TaskMetrics;
import java.io.Serializable;
import java.util.Iterator;
import org.apache.hadoop.mapred.JobConf;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** Turns a partition's records into the pairs that an output format takes. */
@FunctionalInterface
public interface PairEncoding extends Serializable {
  PairEncoding AS_THEY_ARE = (records, attempt, metrics) -> records;

  /**
   * The pairs, as {@link Tuple2}s. May set their classes in the attempt's configuration. Each pair
   * is counted as one record written, so an encoding that packs more into it adds the others.
   */
  Iterator<? extends @Nullable Object> encode(
      Iterator<@Nullable Object> records, JobConf attempt, TaskMetrics metrics);
}
