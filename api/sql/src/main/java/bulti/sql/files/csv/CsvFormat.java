package bulti.sql.files.csv;

import bulti.core.log.Log;
import bulti.core.plan.PlanNode;
import bulti.io.read.InputSettings;
import bulti.io.store.Store;
import bulti.operators.ApiCall;
import bulti.sql.files.format.DataFiles;
import bulti.sql.files.format.FileSettings;
import bulti.sql.files.format.FormatOptions;
import bulti.sql.files.format.LineFiles;
import bulti.sql.files.format.LineFormat;
import bulti.sql.files.format.LineInput;
import bulti.sql.files.format.MalformedRecords;
import bulti.sql.files.format.Projection;
import bulti.sql.files.format.RowWriter;
import bulti.sql.files.format.Sample;
import bulti.sql.type.Primitive;
import bulti.sql.type.SqlField;
import bulti.sql.type.SqlStruct;
import bulti.sql.type.SqlType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Comma-separated values, and their kin with other separators. */
public final class CsvFormat implements LineFormat {
  private static final Set<String> DATES_THAT_ARE_TIMESTAMPS =
      Set.of("yyyy-MM-dd", "yyyy-M-d", "yyyy-M-dd", "yyyy-MM-d", "yyyy-MM", "yyyy-M", "yyyy");

  private final FormatOptions options;
  private final CsvRecords.Layout layout;
  private final boolean hasHeader;

  /** Whether the schema's names are those of a header. */
  private boolean inferred;

  /** What seems to separate the names in that header, though it was read as one. */
  private @Nullable String likelySeparator;

  public CsvFormat(FormatOptions options) {
    options.refuse("singleVariantColumn", "enableDateTimeParsingFallback");
    this.options = options;
    this.hasHeader = options.flag("header", false);
    this.layout =
        new CsvRecords.Layout(
            CsvDialect.of(options, false),
            options.flag("multiLine", false),
            !options.has("multiLine") && !MalformedRecords.areExpected(options),
            Objects.requireNonNullElse(options.lineSeparator(), "\n"),
            options.settings().get(InputSettings.TEXT_MAX_RECORD_SIZE));
  }

  @Override
  public String name() {
    return "CSV";
  }

  @Override
  public boolean holds(SqlType type) {
    return !type.isNested() && type != Primitive.NULL;
  }

  @Override
  public LineFiles lines(ApiCall call, DataFiles files) {
    LineFiles.Unit unit = layout.multiLine() ? LineFiles.Unit.UNSPLIT_LINES : LineFiles.Unit.LINES;
    return new LineFiles(call, files, options, unit);
  }

  @Override
  public SqlStruct infer(ApiCall call, LineInput input) {
    inferred = true;
    CsvHeader first = CsvHeader.find(call, input, layoutOf(input));
    if (first == null) {
      return SqlStruct.of();
    } else if (hasHeader && !trustsHeaders()) {
      check(first);
    }
    List<SqlType> types = Collections.nCopies(first.width(), Primitive.STRING);
    if (options.flag("inferSchema", false)) {
      boolean datesAreTimestamps =
          !options.has("timestampFormat")
              && DATES_THAT_ARE_TIMESTAMPS.contains(options.text("dateFormat", "yyyy-MM-dd"));
      types =
          new CsvInference(
                  layoutOf(input),
                  CsvValues.of(options),
                  Sample.of(options),
                  first.width(),
                  hasHeader ? first.text() : null,
                  options.flag("preferDate", true),
                  datesAreTimestamps)
              .run(call, input);
    }
    List<SqlField> fields = new ArrayList<>();
    for (String name : first.names(options)) {
      fields.add(new SqlField(name, types.get(fields.size()), true));
    }
    return new SqlStruct(fields);
  }

  @Override
  public PlanNode read(ApiCall call, LineInput input, Projection projection) {
    CsvHeader first =
        hasHeader && !input.isFiles() ? CsvHeader.find(call, input, layoutOf(input)) : null;
    CsvRows.Headers headers =
        new CsvRows.Headers(
            hasHeader && input.isFiles(),
            first == null ? null : first.text(),
            agreement(),
            likelySeparator,
            options.session());
    boolean byDefault =
        !layout.multiLine() && options.settings().get(FileSettings.CSV_COLUMN_PRUNING);
    boolean prunes = input.isFiles() && options.flag("columnPruning", byDefault);
    boolean keepsMalformed = MalformedRecords.of(options).positionIn(projection.schema()) >= 0;
    CsvRecords.Layout used = keepsMalformed ? layoutOf(input).unwatched() : layoutOf(input);
    return input.read(new CsvRows(used, options, headers, projection, prunes));
  }

  @Override
  public RowWriter.Factory writers(Store store, SqlStruct schema) {
    return new CsvWriters(store, options, schema);
  }

  /** A program may mean to cut the one column itself, so only a row that loses text fails. */
  private void check(CsvHeader header) {
    likelySeparator = options.has("sep", "delimiter") ? null : header.likelySeparator();
    if (likelySeparator == null) {
      header.check();
    } else {
      Log.of(CsvFormat.class)
          .warn(
              "The header of the CSV "
                  + CsvHeader.isOneField(likelySeparator)
                  + " to read its columns.");
    }
  }

  private boolean trustsHeaders() {
    return options.flag("enforceSchema", false);
  }

  /** Each of a dataset's strings is a record. */
  private CsvRecords.Layout layoutOf(LineInput input) {
    return input.isFiles()
        ? layout
        : new CsvRecords.Layout(
            layout.dialect(), false, false, layout.lineBreak(), layout.longest());
  }

  private CsvRows.Agreement agreement() {
    if (trustsHeaders()) {
      return CsvRows.Agreement.ANY;
    } else if (options.has("enforceSchema")) {
      return CsvRows.Agreement.SAME_NAMES;
    } else if (inferred) {
      return CsvRows.Agreement.SAME_ORDER;
    }
    return options.has("sep", "delimiter")
        ? CsvRows.Agreement.ANY
        : CsvRows.Agreement.SAME_SEPARATOR;
  }
}
