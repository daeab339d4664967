package bulti.sql.files.json;

import bulti.operators.ApiCall;
import bulti.sql.files.format.FormatOptions;
import bulti.sql.files.format.InferredTypes;
import bulti.sql.files.format.LineInput;
import bulti.sql.files.format.Lines;
import bulti.sql.files.format.MalformedRecords;
import bulti.sql.files.format.Sample;
import bulti.sql.files.format.TextValues;
import bulti.sql.type.Primitive;
import bulti.sql.type.SqlDecimal;
import bulti.sql.type.SqlStruct;
import bulti.sql.type.SqlType;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Finds a schema that all the records of a sample fit. */
final class JsonInference implements LineInput.LineParser {
  private static final long serialVersionUID = 1;

  private final JsonSyntax syntax;
  private final MalformedRecords malformed;
  private final TextValues spellings;
  private final Sample sample;
  private final boolean onlyStrings;
  private final boolean prefersDecimal;
  private final boolean infersTimestamps;
  private final boolean dropsNulls;

  JsonInference(FormatOptions options) {
    this.syntax = new JsonSyntax(options);
    this.malformed = MalformedRecords.of(options);
    this.spellings = new TextValues(options);
    this.sample = Sample.of(options);
    this.onlyStrings = options.flag("primitivesAsString", false);
    this.prefersDecimal = options.flag("prefersDecimal", false);
    this.infersTimestamps = options.flag("inferTimestamp", false);
    this.dropsNulls = options.flag("dropFieldIfAllNull", false);
  }

  SqlStruct run(ApiCall call, LineInput input) {
    JsonShape all = new JsonShape();
    call.merge(
        input.read(this),
        (partition, inputs, scope) -> {
          JsonShape some = new JsonShape();
          inputs
              .open(0)
              .forEachRemaining(shape -> some.admit((JsonShape) Objects.requireNonNull(shape)));
          return List.of(some).iterator();
        },
        shape -> all.admit((JsonShape) Objects.requireNonNull(shape)));
    return all.type(dropsNulls) instanceof SqlStruct struct ? struct : SqlStruct.of();
  }

  @Override
  public Iterator<JsonShape> parse(Lines lines, @Nullable Object[] blank) {
    JsonFactory factory = syntax.newFactory();
    JsonShape rows = new JsonShape();
    rows.admitObject();
    JsonRecord record = new JsonRecord(factory, lines);
    // Nearly every record fits already. One that does not may also be malformed further on, so it
    // is read to its end before anything is changed.
    JsonRecord.Visitor trial = parser -> visitRows(parser, rows, false);
    JsonRecord.Visitor change = parser -> visitRows(parser, rows, true);
    for (String text = lines.next(); text != null; text = lines.next()) {
      if (!sample.holds(lines, text)) {
        continue;
      } else if (!record.visit(text, trial) && record.problem() == null) {
        record.visit(text, change);
      }
      String problem = record.problem();
      if (problem != null && malformed.keeps(lines, record.problemLine(), problem)) {
        Objects.requireNonNull(rows.fields())
            .computeIfAbsent(malformed.column(), unused -> new JsonShape())
            .admit(Primitive.STRING);
      }
    }
    return List.of(rows).iterator();
  }

  /** A null stands where a row would, and says nothing of the schema. */
  private boolean visitRows(JsonParser parser, JsonShape rows, boolean widens) throws IOException {
    if (parser.currentToken() != JsonToken.START_ARRAY) {
      return visitRow(parser, rows, widens);
    }
    boolean fits = true;
    while (parser.nextToken() != JsonToken.END_ARRAY) {
      fits &= visitRow(parser, rows, widens);
    }
    return fits;
  }

  private boolean visitRow(JsonParser parser, JsonShape rows, boolean widens) throws IOException {
    if (parser.currentToken() == JsonToken.VALUE_NULL) {
      return true;
    }
    JsonRecord.requireObject(parser);
    return visit(parser, rows, widens);
  }

  /** Reads a value, and tells whether the shape holds it. If it {@code widens}, it then does. */
  private boolean visit(JsonParser parser, JsonShape shape, boolean widens) throws IOException {
    JsonToken token = parser.currentToken();
    if (token.isScalarValue()) {
      if (shape.isString()) {
        return true;
      }
      SqlType type = scalarType(parser);
      if (widens) {
        shape.admit(type);
      }
      return shape.holds(type);
    }
    if (widens && token == JsonToken.START_OBJECT) {
      shape.admitObject();
    } else if (widens) {
      shape.admitArray();
    }
    Map<String, JsonShape> fields = shape.fields();
    JsonShape element = shape.element();
    boolean fits = true;
    if (token == JsonToken.START_OBJECT && fields != null) {
      for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
        JsonShape field = fields.get(name);
        if (field == null) {
          field = new JsonShape();
          fits = false;
          if (widens) {
            fields.put(name, field);
          }
        }
        parser.nextToken();
        fits &= visit(parser, field, widens);
      }
    } else if (token == JsonToken.START_ARRAY && element != null) {
      while (parser.nextToken() != JsonToken.END_ARRAY) {
        fits &= visit(parser, element, widens);
      }
    } else {
      parser.skipChildren();
      fits = shape.isString();
    }
    return fits;
  }

  private SqlType scalarType(JsonParser parser) throws IOException {
    JsonToken token = parser.currentToken();
    if (token == JsonToken.VALUE_NULL) {
      return Primitive.NULL;
    } else if (token == JsonToken.VALUE_STRING) {
      return stringType(parser.getText());
    } else if (onlyStrings) {
      return Primitive.STRING;
    } else if (token.isBoolean()) {
      return Primitive.BOOLEAN;
    } else if (token == JsonToken.VALUE_NUMBER_INT) {
      return parser.getNumberType() == JsonParser.NumberType.BIG_INTEGER
          ? InferredTypes.holding(parser.getDecimalValue())
          : Primitive.LONG;
    }
    return prefersDecimal && !parser.isNaN()
        ? InferredTypes.holding(parser.getDecimalValue())
        : Primitive.DOUBLE;
  }

  private SqlType stringType(String text) {
    if (text.isEmpty()) {
      return Primitive.NULL;
    }
    BigDecimal number = prefersDecimal ? spellings.decimal(text) : null;
    if (number != null && InferredTypes.holding(number) instanceof SqlDecimal decimal) {
      return decimal;
    }
    return infersTimestamps && spellings.dateTime(text, Primitive.TIMESTAMP) != null
        ? Primitive.TIMESTAMP
        : Primitive.STRING;
  }
}
