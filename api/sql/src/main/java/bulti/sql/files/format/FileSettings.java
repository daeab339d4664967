package bulti.sql.files.format;

import bulti.core.settings.Setting;
import bulti.core.settings.SettingsCatalog;

/** The session's settings for files of rows. Most are the defaults of an option. */
public final class FileSettings implements SettingsCatalog {
  public static final Setting<String> FORMAT = Setting.text("spark.sql.sources.default", "parquet");
  public static final Setting<String> OVERWRITE_MODE =
      Setting.text("spark.sql.sources.partitionOverwriteMode", "static");
  public static final Setting<Boolean> INFER_FOLDER_TYPES =
      Setting.flag("spark.sql.sources.partitionColumnTypeInference.enabled", true);

  public static final Setting<Long> MAX_PARTITION_BYTES =
      Setting.bytes("spark.sql.files.maxPartitionBytes", "128m", 1);
  public static final Setting<Long> OPEN_COST =
      Setting.bytes("spark.sql.files.openCostInBytes", "4m", 1);
  public static final Setting<Integer> MIN_PARTITIONS =
      Setting.count("spark.sql.files.minPartitionNum", null);
  public static final Setting<Long> MAX_RECORDS_PER_FILE =
      new Setting<>("spark.sql.files.maxRecordsPerFile", "0", text -> Long.valueOf(text.strip()));
  public static final Setting<Boolean> IGNORE_CORRUPT_FILES =
      Setting.flag("spark.sql.files.ignoreCorruptFiles", false);
  public static final Setting<Boolean> IGNORE_MISSING_FILES =
      Setting.flag("spark.sql.files.ignoreMissingFiles", false);

  public static final Setting<String> CORRUPT_RECORD_COLUMN =
      Setting.text("spark.sql.columnNameOfCorruptRecord", "_corrupt_record");
  public static final Setting<Boolean> CSV_COLUMN_PRUNING =
      Setting.flag("spark.sql.csv.parser.columnPruning.enabled", true);
  public static final Setting<Boolean> JSON_IGNORE_NULL_FIELDS =
      Setting.flag("spark.sql.jsonGenerator.ignoreNullFields", true);

  public static final Setting<String> PARQUET_CODEC =
      Setting.text("spark.sql.parquet.compression.codec", "snappy");
  public static final Setting<Boolean> PARQUET_MERGE_SCHEMA =
      Setting.flag("spark.sql.parquet.mergeSchema", false);
  public static final Setting<Boolean> PARQUET_BINARY_AS_STRING =
      Setting.flag("spark.sql.parquet.binaryAsString", false);
  public static final Setting<Boolean> PARQUET_INFER_NTZ =
      Setting.flag("spark.sql.parquet.inferTimestampNTZ.enabled", true);
  public static final Setting<Boolean> PARQUET_NANOS_AS_LONG =
      Setting.flag("spark.sql.legacy.parquet.nanosAsLong", false);
  public static final Setting<Boolean> PARQUET_FILTERS =
      Setting.flag("spark.sql.parquet.filterPushdown", true);
  public static final Setting<Boolean> PARQUET_LEGACY_FORMAT =
      Setting.flag("spark.sql.parquet.writeLegacyFormat", false);
  public static final Setting<String> PARQUET_TIMESTAMP_TYPE =
      Setting.text("spark.sql.parquet.outputTimestampType", "INT96");
  public static final Setting<String> PARQUET_READ_CALENDAR =
      Setting.text("spark.sql.parquet.datetimeRebaseModeInRead", "CORRECTED");
  public static final Setting<String> PARQUET_READ_INT96_CALENDAR =
      Setting.text("spark.sql.parquet.int96RebaseModeInRead", "CORRECTED");
  public static final Setting<String> PARQUET_WRITE_CALENDAR =
      Setting.text("spark.sql.parquet.datetimeRebaseModeInWrite", "CORRECTED");
  public static final Setting<String> PARQUET_WRITE_INT96_CALENDAR =
      Setting.text("spark.sql.parquet.int96RebaseModeInWrite", "CORRECTED");
}
