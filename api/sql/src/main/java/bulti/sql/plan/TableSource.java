package bulti.sql.plan;

import bulti.core.plan.PlanNode;
import bulti.operators.ApiCall;
import bulti.sql.type.SqlStruct;
import java.util.Set;

/** Rows that come from outside the plan, such as from files. It lives on the driver. */
public interface TableSource {
  SqlStruct schema();

  /**
   * A dataset of {@code Object[]}s, each with the requested columns in the request's order. The
   * filters only spare work: the engine applies them again.
   */
  PlanNode scan(ApiCall call, ScanRequest request);

  /** The positions of the columns whose values are known before a file is opened. */
  default Set<Integer> partitionColumns() {
    return Set.of();
  }

  /** The size of the data, or {@link Long#MAX_VALUE} if it is unknown. */
  default long sizeInBytes() {
    return Long.MAX_VALUE;
  }

  /** A few words for {@code explain}, such as {@code parquet hdfs:/sales}. */
  String description();
}
