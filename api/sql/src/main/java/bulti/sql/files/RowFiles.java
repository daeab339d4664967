package bulti.sql.files;

import bulti.core.function.Rethrow;
import bulti.core.plan.PlanNode;
import bulti.core.settings.Settings;
import bulti.io.Sinks;
import bulti.io.commit.OutputFolder;
import bulti.io.commit.WriteMode;
import bulti.operators.ApiCall;
import bulti.operators.Parallelized;
import bulti.sql.error.SqlException;
import bulti.sql.files.csv.CsvFormat;
import bulti.sql.files.format.FileFormat;
import bulti.sql.files.format.FileSettings;
import bulti.sql.files.format.FormatOptions;
import bulti.sql.files.format.LineFormat;
import bulti.sql.files.format.LineInput;
import bulti.sql.files.format.Projection;
import bulti.sql.files.json.JsonFormat;
import bulti.sql.files.parquet.ParquetFormat;
import bulti.sql.files.text.TextFormat;
import bulti.sql.plan.ScanRequest;
import bulti.sql.plan.TableSource;
import bulti.sql.type.SqlStruct;
import bulti.sql.value.Conversion;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Reads and writes text, CSV, JSON and Parquet, for the API of any language. The settings are the
 * session's, and a null format is its default.
 */
public final class RowFiles {
  private RowFiles() {}

  /** Lists the files, and finds their schema unless one is given. */
  public static FileTable read(
      ApiCall call,
      Settings settings,
      @Nullable String format,
      List<String> paths,
      Map<String, String> options,
      @Nullable SqlStruct schema) {
    FormatOptions chosen = new FormatOptions(options, settings);
    List<String> all = new ArrayList<>(paths);
    String more = chosen.find("path");
    if (more != null) {
      requireOnePath(paths.isEmpty());
      all.add(more);
    }
    try {
      return new FileTable(call, format(format, chosen), chosen, all, schema);
    } catch (IOException e) {
      throw Rethrow.unchecked(e);
    }
  }

  /** The rows in a dataset of strings, each of which is a record of JSON or CSV. */
  public static TableSource parse(
      ApiCall call,
      Settings settings,
      String format,
      PlanNode strings,
      Map<String, String> options,
      @Nullable SqlStruct schema) {
    FormatOptions chosen = new FormatOptions(options, settings);
    LineFormat parser = (LineFormat) format(format, chosen);
    SqlStruct columns =
        schema == null ? parser.infer(call, LineInput.of(call, strings, 0)) : schema.asNullable();
    Schemas.requireStorable(columns, parser, chosen.session());
    return new ParsedStrings(parser, strings, columns);
  }

  /**
   * Saves rows, which are asked for only once the save is known to be in order.
   *
   * @param mode as {@code DataFrameWriter.mode} takes it
   * @return the folder, with its scheme
   */
  public static String write(
      ApiCall call,
      Settings settings,
      SqlStruct schema,
      Supplier<PlanNode> rows,
      @Nullable String format,
      @Nullable String path,
      String mode,
      List<String> partitionBy,
      Map<String, String> options) {
    FormatOptions chosen = new FormatOptions(options, settings);
    FileFormat kind = format(format, chosen);
    String target = path == null ? chosen.text("path", "") : path;
    requireOnePath(!target.isEmpty() && (path == null || !chosen.has("path")));
    Schemas.requireDistinctNames(schema, chosen.session());
    Division division = new Division(schema, partitionBy, chosen);
    Schemas.requireStorable(division.stored(), kind, chosen.session());
    WriteMode writeMode = writeMode(mode, division, chosen);
    OutputFolder folder = Sinks.folder(call.hadoop(), target, writeMode);
    RowSink sink =
        new RowSink(
            folder,
            kind.writers(folder.store(), division.stored()),
            division,
            chosen.number("maxRecordsPerFile", settings.get(FileSettings.MAX_RECORDS_PER_FILE)));
    try {
      String qualified = folder.store().qualify(target);
      if (writeMode != WriteMode.CREATE || folder.tryVacate()) {
        PlanNode all = rows.get();
        call.save(all.partitions() > 0 ? all : Parallelized.of(call, List.of(), 1), sink);
      } else if (!mode.equalsIgnoreCase("ignore")) {
        throw SqlException.analysis(
            "PATH_ALREADY_EXISTS",
            "Path "
                + qualified
                + " already exists. Set the mode to overwrite or append, or save elsewhere.");
      }
      return qualified;
    } catch (IOException e) {
      throw Rethrow.unchecked(e);
    }
  }

  /** Makes the JSON text of a row. */
  public static Conversion toJson(SqlStruct schema, Settings settings) {
    return new JsonFormat(new FormatOptions(Map.of(), settings)).printer(schema);
  }

  private static FileFormat format(@Nullable String given, FormatOptions options) {
    // Spark hands these to Hadoop for the one read or write.
    options.refuse("fs.", "textinputformat.", "mapreduce.input.", "paths");
    String name = given == null ? options.settings().get(FileSettings.FORMAT) : given;
    return switch (name.toLowerCase(Locale.ROOT)) {
      case "text" -> new TextFormat(options);
      case "csv",
          "com.databricks.spark.csv",
          "org.apache.spark.sql.execution.datasources.csv.csvfileformat" ->
          new CsvFormat(options);
      case "json", "org.apache.spark.sql.json" -> new JsonFormat(options);
      case "parquet", "org.apache.spark.sql.parquet" -> new ParquetFormat(options);
      default -> throw SqlException.unsupported("The format " + name);
    };
  }

  private static WriteMode writeMode(String mode, Division division, FormatOptions options) {
    String overwrite = options.settings().get(FileSettings.OVERWRITE_MODE);
    boolean dynamic =
        options.choice("partitionOverwriteMode", overwrite, Overwrite.class) == Overwrite.DYNAMIC;
    return switch (mode.toLowerCase(Locale.ROOT)) {
      case "error", "errorifexists", "default", "ignore" -> WriteMode.CREATE;
      case "append" -> WriteMode.APPEND;
      case "overwrite" ->
          dynamic && !division.isWhole() ? WriteMode.OVERWRITE_SUBFOLDERS : WriteMode.OVERWRITE;
      default -> throw FormatOptions.invalid("mode", mode, "overwrite, append, ignore or error");
    };
  }

  private static void requireOnePath(boolean hasOne) {
    if (!hasOne) {
      throw SqlException.analysis(
          "INVALID_OPTIONS", "Give the path once: as the argument, or as the option path.");
    }
  }

  /** What {@code overwrite} replaces: everything, or the partition folders that get rows. */
  private enum Overwrite {
    STATIC,
    DYNAMIC
  }

  private record ParsedStrings(LineFormat format, PlanNode strings, SqlStruct schema)
      implements TableSource {
    @Override
    public PlanNode scan(ApiCall call, ScanRequest request) {
      return format.read(
          call,
          LineInput.of(call, strings, request.columns().size()),
          Projection.of(schema, request, Set.of()));
    }

    @Override
    public String description() {
      return format.name() + " in a dataset of strings";
    }
  }
}
