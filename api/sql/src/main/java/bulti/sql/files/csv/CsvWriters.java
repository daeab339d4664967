package bulti.sql.files.csv;

import bulti.io.store.Store;
import bulti.sql.files.format.FormatOptions;
import bulti.sql.files.format.RowWriter;
import bulti.sql.files.format.TextOutput;
import bulti.sql.files.format.TextValues;
import bulti.sql.type.Primitive;
import bulti.sql.type.SqlStruct;
import bulti.sql.type.SqlType;
import bulti.sql.value.Conversion;
import bulti.sql.value.ValueText;
import com.univocity.parsers.csv.CsvWriter;
import com.univocity.parsers.csv.CsvWriterSettings;
import java.io.CharArrayWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Writer;
import java.time.ZoneOffset;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes rows as CSV. */
final class CsvWriters implements RowWriter.Factory {
  private static final long serialVersionUID = 1;

  private final TextOutput output;
  private final CsvDialect dialect;
  private final boolean quotesAll;
  private final boolean escapesQuotes;
  private final @Nullable List<String> header;
  private final Conversion[] texts;

  CsvWriters(Store store, FormatOptions options, SqlStruct schema) {
    String ending = options.text("extension", "csv");
    if (!ending.matches("[A-Za-z]{3}")) {
      throw FormatOptions.invalid("extension", ending, "three letters");
    }
    this.output = new TextOutput(store, options, "." + ending);
    if (output.lineSeparator().length() > 2) {
      throw FormatOptions.invalid("lineSep", output.lineSeparator(), "one or two characters");
    }
    this.dialect = CsvDialect.of(options, true);
    this.quotesAll = options.flag("quoteAll", false);
    this.escapesQuotes = options.flag("escapeQuotes", true);
    this.header = options.flag("header", false) ? schema.names() : null;
    this.texts =
        schema.types().stream().map(type -> text(type, options)).toArray(Conversion[]::new);
  }

  @Override
  public String extension() {
    return output.extension();
  }

  @Override
  public RowWriter open(OutputStream file) throws IOException {
    CsvWriterSettings settings = new CsvWriterSettings();
    dialect.configure(settings);
    settings.getFormat().setLineSeparator(output.lineSeparator());
    settings.setNullValue(dialect.nullValue());
    settings.setEmptyValue(dialect.emptyValue());
    settings.setQuoteAllFields(quotesAll);
    settings.setQuoteEscapingEnabled(escapesQuotes);
    // The text's failures are to arrive as they are, not inside univocity's, which quote the row.
    CharArrayWriter line = new CharArrayWriter();
    CsvWriter csv = new CsvWriter(line, settings);
    Writer text = output.open(file);
    if (header != null) {
      csv.writeHeaders(header);
    }
    @Nullable Object[] fields = new Object[texts.length];
    return new RowWriter() {
      @Override
      public void write(@Nullable Object[] row) throws IOException {
        for (int column = 0; column < fields.length; column++) {
          fields[column] = texts[column].applyOrNull(row[column]);
        }
        csv.writeRow(fields);
        line.writeTo(text);
        line.reset();
      }

      @Override
      public void close() throws IOException {
        try (text) {
          line.writeTo(text);
        }
      }
    };
  }

  private static Conversion text(SqlType type, FormatOptions options) {
    if (type.isDateTime()) {
      return TextValues.writing(options, type);
    }
    return type == Primitive.BINARY
        ? value -> ValueText.shown(value, Primitive.BINARY, ZoneOffset.UTC)
        : Object::toString;
  }
}
