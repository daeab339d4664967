package bulti.sql.files.json;

import bulti.core.plan.PlanNode;
import bulti.io.store.Store;
import bulti.operators.ApiCall;
import bulti.sql.error.SqlException;
import bulti.sql.files.format.DataFiles;
import bulti.sql.files.format.FormatOptions;
import bulti.sql.files.format.LineFiles;
import bulti.sql.files.format.LineFormat;
import bulti.sql.files.format.LineInput;
import bulti.sql.files.format.Projection;
import bulti.sql.files.format.RowWriter;
import bulti.sql.files.format.TextOutput;
import bulti.sql.type.Primitive;
import bulti.sql.type.SqlArray;
import bulti.sql.type.SqlMap;
import bulti.sql.type.SqlStruct;
import bulti.sql.type.SqlType;
import bulti.sql.value.Conversion;
import java.io.IOException;
import java.io.OutputStream;

/** JSON: a record on each line, or one in each file. */
public final class JsonFormat implements LineFormat {
  private final FormatOptions options;

  public JsonFormat(FormatOptions options) {
    options.refuse("singleVariantColumn", "enableDateTimeParsingFallback", "sortKeys");
    this.options = options;
  }

  /** Makes the JSON text of a row. */
  public Conversion printer(SqlStruct schema) {
    return new JsonPrinter(options, schema);
  }

  @Override
  public String name() {
    return "JSON";
  }

  @Override
  public boolean holds(SqlType type) {
    return true;
  }

  @Override
  public LineFiles lines(ApiCall call, DataFiles files) {
    boolean whole = options.flag("multiLine", false);
    return new LineFiles(
        call, files, options, whole ? LineFiles.Unit.WHOLE_TEXT : LineFiles.Unit.LINES);
  }

  @Override
  public SqlStruct infer(ApiCall call, LineInput input) {
    return new JsonInference(options).run(call, input);
  }

  @Override
  public PlanNode read(ApiCall call, LineInput input, Projection projection) {
    requireStringKeys(projection.schema());
    return input.read(new JsonRows(options, projection, input.isFiles()));
  }

  @Override
  public RowWriter.Factory writers(Store store, SqlStruct schema) {
    return new Writers(new TextOutput(store, options, ".json"), new JsonPrinter(options, schema));
  }

  private static void requireStringKeys(SqlType type) {
    if (type instanceof SqlStruct struct) {
      struct.types().forEach(JsonFormat::requireStringKeys);
    } else if (type instanceof SqlArray array) {
      requireStringKeys(array.element());
    } else if (type instanceof SqlMap map) {
      if (map.key() != Primitive.STRING) {
        throw SqlException.analysis(
            "INVALID_JSON_SCHEMA_MAP_TYPE",
            "The keys of JSON are strings, so it cannot be read as " + map.sql() + ".");
      }
      requireStringKeys(map.value());
    }
  }

  private record Writers(TextOutput output, JsonPrinter printer) implements RowWriter.Factory {
    @Override
    public String extension() {
      return output.extension();
    }

    @Override
    public RowWriter open(OutputStream file) throws IOException {
      return printer.writer(output.open(file), output.lineSeparator());
    }
  }
}
