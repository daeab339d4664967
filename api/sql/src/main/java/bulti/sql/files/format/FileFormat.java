package bulti.sql.files.format;

import bulti.core.plan.PlanNode;
import bulti.io.store.Store;
import bulti.operators.ApiCall;
import bulti.sql.type.SqlStruct;
import bulti.sql.type.SqlType;

/** A kind of file of rows, under the options of one read or write. It lives on the driver. */
public interface FileFormat {
  /** As people write it, such as {@code Parquet}. */
  String name();

  /** Whether a column of a file can have this type. */
  boolean holds(SqlType type);

  /** The columns that these files have. */
  SqlStruct infer(ApiCall call, DataFiles files);

  /** The rows of these files. */
  PlanNode read(ApiCall call, DataFiles files, Projection projection);

  RowWriter.Factory writers(Store store, SqlStruct schema);
}
