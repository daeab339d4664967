package bulti.sql.files.json;

import bulti.core.function.Cursor;
import bulti.sql.error.SqlException;
import bulti.sql.files.format.FormatOptions;
import bulti.sql.files.format.LineInput;
import bulti.sql.files.format.Lines;
import bulti.sql.files.format.MalformedRecords;
import bulti.sql.files.format.Projection;
import bulti.sql.files.format.TextValues;
import bulti.sql.type.SqlStruct;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** Makes rows of records: one of an object, and one of each object in an array. */
final class JsonRows implements LineInput.LineParser {
  private static final long serialVersionUID = 1;

  private final JsonSyntax syntax;
  private final MalformedRecords malformed;
  private final TextValues spellings;
  private final Projection projection;
  private final boolean isFiles;
  private final int corrupt;
  private final int corruptSlot;

  JsonRows(FormatOptions options, Projection projection, boolean isFiles) {
    this.syntax = new JsonSyntax(options);
    this.malformed = MalformedRecords.of(options);
    this.spellings = new TextValues(options);
    this.projection = projection;
    this.isFiles = isFiles;
    this.corrupt = malformed.positionIn(projection.schema());
    this.corruptSlot = malformed.slotIn(projection);
    if (isFiles && corruptSlot >= 0 && projection.schema().size() == 1) {
      throw SqlException.analysis(
          "UNSUPPORTED_FEATURE.QUERY_ONLY_CORRUPT_RECORD_COLUMN",
          "The JSON has no column but "
              + malformed.column()
              + ", so none of it was read as an"
              + " object. If a record spans several lines, set the option multiLine to true."
              + " To find the first fault, set the option mode to FAILFAST.");
    }
  }

  @Override
  public Cursor parse(Lines lines, @Nullable Object[] blank) {
    return new Reading(lines, blank);
  }

  /** In a file, only the wanted columns can make a record malformed, if there are any. */
  private JsonValues.Target columns() {
    boolean readsAll = !isFiles || (corruptSlot >= 0 && projection.columns().length == 1);
    JsonValues.Target row = new JsonValues.Target(SqlStruct.of(), 0);
    for (int column = 0; column < projection.schema().size(); column++) {
      if (column != corrupt && (readsAll || projection.wants(column))) {
        row.add(projection.schema().field(column), projection.slots()[column]);
      }
    }
    return row;
  }

  private final class Reading extends Cursor implements JsonRecord.Visitor {
    private final Lines lines;
    private final @Nullable Object[] blank;
    private final JsonRecord record;
    private final JsonValues values;
    private final JsonValues.Target columns = columns();
    private final Deque<@Nullable Object[]> rows = new ArrayDeque<>();

    Reading(Lines lines, @Nullable Object[] blank) {
      JsonFactory factory = syntax.newFactory();
      this.lines = lines;
      this.blank = blank;
      this.record = new JsonRecord(factory, lines);
      this.values = new JsonValues(record, factory, spellings, isFiles);
    }

    @Override
    protected Object advance() {
      while (rows.isEmpty()) {
        String text = lines.next();
        if (text == null) {
          return END;
        }
        read(text);
      }
      return rows.remove();
    }

    @Override
    public boolean visit(JsonParser parser) throws IOException {
      if (parser.currentToken() != JsonToken.START_ARRAY) {
        addRow(parser);
      } else {
        while (parser.nextToken() != JsonToken.END_ARRAY) {
          addRow(parser);
        }
      }
      return true;
    }

    private void addRow(JsonParser parser) throws IOException {
      JsonRecord.requireObject(parser);
      @Nullable Object[] row = blank.clone();
      values.readFields(parser, columns, row);
      rows.add(row);
    }

    private void read(String text) {
      if (!record.visit(text, this)) {
        rows.clear();
        rows.add(blank.clone());
      }
      String problem = record.problem();
      if (problem == null) {
        return;
      } else if (!malformed.keeps(lines, record.problemLine(), problem)) {
        rows.clear();
      } else if (corruptSlot >= 0) {
        rows.forEach(row -> row[corruptSlot] = text);
      }
    }
  }
}
