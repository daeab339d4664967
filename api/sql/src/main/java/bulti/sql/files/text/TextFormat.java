package bulti.sql.files.text;

import bulti.core.function.Cursor;
import bulti.core.plan.PlanNode;
import bulti.io.store.Store;
import bulti.operators.ApiCall;
import bulti.sql.error.SqlException;
import bulti.sql.files.format.DataFiles;
import bulti.sql.files.format.FormatOptions;
import bulti.sql.files.format.LineFiles;
import bulti.sql.files.format.LineFormat;
import bulti.sql.files.format.LineInput;
import bulti.sql.files.format.Lines;
import bulti.sql.files.format.Projection;
import bulti.sql.files.format.RowWriter;
import bulti.sql.files.format.TextOutput;
import bulti.sql.type.Primitive;
import bulti.sql.type.SqlField;
import bulti.sql.type.SqlStruct;
import bulti.sql.type.SqlType;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Writer;
import org.jspecify.annotations.Nullable;

/** A row for each line, or for each file. */
public final class TextFormat implements LineFormat {
  private final FormatOptions options;

  public TextFormat(FormatOptions options) {
    this.options = options;
  }

  @Override
  public String name() {
    return "Text";
  }

  @Override
  public boolean holds(SqlType type) {
    return type == Primitive.STRING;
  }

  @Override
  public LineFiles lines(ApiCall call, DataFiles files) {
    boolean whole = options.flag("wholetext", false);
    return new LineFiles(
        call, files, options, whole ? LineFiles.Unit.WHOLE_TEXT : LineFiles.Unit.LINES);
  }

  @Override
  public SqlStruct infer(ApiCall call, LineInput input) {
    return SqlStruct.of(new SqlField("value", Primitive.STRING, true));
  }

  @Override
  public PlanNode read(ApiCall call, LineInput input, Projection projection) {
    requireOneColumn(projection.schema());
    int slot = projection.slots()[0];
    return input.read((lines, blank) -> rows(lines, blank, slot));
  }

  @Override
  public RowWriter.Factory writers(Store store, SqlStruct schema) {
    requireOneColumn(schema);
    return new Writers(new TextOutput(store, options, ".txt"));
  }

  private static Cursor rows(Lines lines, @Nullable Object[] blank, int slot) {
    return new Cursor() {
      @Override
      protected Object advance() {
        String line = lines.next();
        if (line == null) {
          return END;
        }
        @Nullable Object[] row = blank.clone();
        if (slot != Projection.UNWANTED) {
          row[slot] = line;
        }
        return row;
      }
    };
  }

  private static void requireOneColumn(SqlStruct schema) {
    if (schema.size() != 1) {
      throw SqlException.analysis(
          "UNSUPPORTED_DATA_SOURCE_SCHEMA",
          "A text file holds a single column, not the "
              + schema.size()
              + " of "
              + schema.names()
              + ". Join them into one string, or use CSV.");
    }
  }

  private record Writers(TextOutput output) implements RowWriter.Factory {
    @Override
    public String extension() {
      return output.extension();
    }

    @Override
    public RowWriter open(OutputStream file) throws IOException {
      Writer text = output.open(file);
      return new RowWriter() {
        @Override
        public void write(@Nullable Object[] row) throws IOException {
          if (row[0] instanceof String line) {
            text.write(line);
          }
          text.write(output.lineSeparator());
        }

        @Override
        public void close() throws IOException {
          text.close();
        }
      };
    }
  }
}
