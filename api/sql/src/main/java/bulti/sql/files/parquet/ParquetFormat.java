package bulti.sql.files.parquet;

import bulti.core.plan.PlanNode;
import bulti.io.store.Store;
import bulti.operators.ApiCall;
import bulti.sql.files.format.DataFiles;
import bulti.sql.files.format.FileFormat;
import bulti.sql.files.format.FileSettings;
import bulti.sql.files.format.FormatOptions;
import bulti.sql.files.format.Projection;
import bulti.sql.files.format.RowWriter;
import bulti.sql.type.SqlArray;
import bulti.sql.type.SqlMap;
import bulti.sql.type.SqlStruct;
import bulti.sql.type.SqlType;

/** Parquet files. */
public final class ParquetFormat implements FileFormat {
  private final FormatOptions options;

  public ParquetFormat(FormatOptions options) {
    options.refuse("parquet.crypto.", "parquet.encryption.", "parquet.avro.", "avroSchema");
    this.options = options;
  }

  @Override
  public String name() {
    return "Parquet";
  }

  /** A group needs a field. */
  @Override
  public boolean holds(SqlType type) {
    if (type instanceof SqlStruct struct) {
      return struct.size() > 0 && struct.types().stream().allMatch(this::holds);
    } else if (type instanceof SqlMap map) {
      return holds(map.key()) && holds(map.value());
    }
    return !(type instanceof SqlArray array) || holds(array.element());
  }

  @Override
  public SqlStruct infer(ApiCall call, DataFiles files) {
    ParquetInference footers = new ParquetInference(files.store(), options);
    return options.flag("mergeSchema", FileSettings.PARQUET_MERGE_SCHEMA)
        ? footers.merged(call, files)
        : footers.first(call, files);
  }

  @Override
  public PlanNode read(ApiCall call, DataFiles files, Projection projection) {
    return files.read(call, file -> true, new ParquetRows(files.store(), projection, options));
  }

  @Override
  public RowWriter.Factory writers(Store store, SqlStruct schema) {
    return new ParquetWriters(store, options, schema);
  }
}
