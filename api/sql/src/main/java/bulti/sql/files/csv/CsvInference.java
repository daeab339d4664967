package bulti.sql.files.csv;

import bulti.operators.Actions;
import bulti.operators.ApiCall;
import bulti.sql.files.format.InferredTypes;
import bulti.sql.files.format.LineInput;
import bulti.sql.files.format.Lines;
import bulti.sql.files.format.Sample;
import bulti.sql.type.Primitive;
import bulti.sql.type.SqlDecimal;
import bulti.sql.type.SqlType;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Finds the narrowest type that all the fields of a column have.
 *
 * @param header the text of the lines to pass over, if the first names the columns
 * @param datesAreTimestamps whether a date can be read as a timestamp too
 */
record CsvInference(
    CsvRecords.Layout layout,
    CsvValues values,
    Sample sample,
    int width,
    @Nullable String header,
    boolean prefersDate,
    boolean datesAreTimestamps)
    implements LineInput.LineParser {
  /** The types that a field is tried as, from the column's so far. Any decimal stands for all. */
  private static final List<SqlType> LADDER =
      List.of(
          Primitive.INTEGER,
          Primitive.LONG,
          SqlDecimal.PLAIN,
          Primitive.DOUBLE,
          Primitive.DATE,
          Primitive.TIMESTAMP,
          Primitive.BOOLEAN);

  /** A type for each column; a string where it has only nulls. */
  List<SqlType> run(ApiCall call, LineInput input) {
    SqlType[] types = unknown();
    for (Object found : Actions.collect(call, input.read(this))) {
      SqlType[] more = (SqlType[]) Objects.requireNonNull(found);
      Arrays.setAll(types, column -> join(types[column], more[column]));
    }
    return Arrays.stream(types)
        .map(type -> type == Primitive.NULL ? Primitive.STRING : type)
        .toList();
  }

  @Override
  public Iterator<SqlType[]> parse(Lines lines, @Nullable Object[] blank) {
    SqlType[] types = unknown();
    CsvRecords records = new CsvRecords(lines, layout, width);
    CsvSplitter fields = records.fields();
    while (records.next()) {
      if ((header != null && (records.isFirst() || records.text().equals(header)))
          || !sample.holds(lines, records.text())) {
        continue;
      }
      for (int column = Math.min(width, fields.size()) - 1; column >= 0; column--) {
        SqlType known = types[column];
        String field = known == Primitive.STRING ? null : fields.field(column);
        if (field != null && !field.isEmpty() && !field.equals(values.nullValue())) {
          types[column] = fits(field, known) ? known : join(known, typeOf(field, known));
        }
      }
    }
    return Collections.singleton(types).iterator();
  }

  private SqlType[] unknown() {
    SqlType[] types = new SqlType[width];
    Arrays.fill(types, Primitive.NULL);
    return types;
  }

  private SqlType typeOf(String field, SqlType known) {
    int first = LADDER.indexOf(known instanceof SqlDecimal ? SqlDecimal.PLAIN : known);
    for (SqlType type : LADDER.subList(Math.max(0, first), LADDER.size())) {
      if (type instanceof SqlDecimal) {
        // Commas in English numbers are not taken for groups here, since they may be points.
        boolean plain = values.spellings().isLocalized() || field.indexOf(',') < 0;
        BigDecimal number = plain ? values.spellings().decimal(field) : null;
        if (number != null && number.scale() == 0) {
          return InferredTypes.holding(number);
        }
      } else if (fits(field, type)) {
        return type;
      }
    }
    return Primitive.STRING;
  }

  private boolean fits(String field, SqlType type) {
    if (type == Primitive.DATE) {
      return prefersDate && values.spellings().isWholeDate(field);
    }
    return type instanceof Primitive && values.parse(field, type) != null;
  }

  private SqlType join(SqlType one, SqlType other) {
    return datesAreTimestamps && one.isDateTime() && other.isDateTime() && one != other
        ? Primitive.TIMESTAMP
        : InferredTypes.widest(one, other);
  }
}
