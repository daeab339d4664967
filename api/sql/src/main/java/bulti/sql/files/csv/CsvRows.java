package bulti.sql.files.csv;

import bulti.core.function.Cursor;
import bulti.sql.files.format.FormatOptions;
import bulti.sql.files.format.LineInput;
import bulti.sql.files.format.Lines;
import bulti.sql.files.format.MalformedRecords;
import bulti.sql.files.format.Projection;
import bulti.sql.setting.SqlOptions;
import bulti.sql.type.SqlStruct;
import bulti.sql.type.SqlType;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Makes rows of records. The fields of a record are the schema's columns, in order. */
final class CsvRows implements LineInput.LineParser {
  private static final long serialVersionUID = 1;

  private final CsvRecords.Layout layout;
  private final CsvValues values;
  private final MalformedRecords malformed;
  private final Headers headers;
  private final int corruptSlot;

  // For each field.
  private final List<String> names = new ArrayList<>();
  private final SqlType[] types;
  private final int[] slots;

  /** Whether every field is read, so that a record with more or fewer of them is malformed. */
  private final boolean readsAll;

  private final int[] read;

  /** How closely the header of each file must agree with the schema. */
  enum Agreement {
    ANY,
    /** It may have any names, but not as one field in which another separator parts them. */
    SAME_SEPARATOR,
    /** It may have other names, but none of the schema's in another place. */
    SAME_ORDER,
    SAME_NAMES
  }

  /**
   * Which records are headers.
   *
   * @param inFiles whether the first record of each file is one
   * @param text what a header of a dataset of strings is, wherever it stands
   * @param likelySeparator what seems to part the names of a header that gave one column
   */
  record Headers(
      boolean inFiles,
      @Nullable String text,
      Agreement agreement,
      @Nullable String likelySeparator,
      SqlOptions session)
      implements Serializable {}

  /** Without {@code prunes}, fields that are not wanted can make a record malformed too. */
  CsvRows(
      CsvRecords.Layout layout,
      FormatOptions options,
      Headers headers,
      Projection projection,
      boolean prunes) {
    this.layout = layout;
    this.values = CsvValues.of(options);
    this.malformed = MalformedRecords.of(options);
    this.headers = headers;
    this.corruptSlot = malformed.slotIn(projection);
    SqlStruct schema = projection.schema();
    int corrupt = malformed.positionIn(schema);
    int[] columns = IntStream.range(0, schema.size()).filter(each -> each != corrupt).toArray();
    Arrays.stream(columns).forEach(column -> names.add(schema.field(column).name()));
    this.types = Arrays.stream(columns).mapToObj(schema.types()::get).toArray(SqlType[]::new);
    this.slots = Arrays.stream(columns).map(column -> projection.slots()[column]).toArray();
    int[] wanted = IntStream.range(0, slots.length).filter(field -> slots[field] >= 0).toArray();
    this.readsAll =
        !prunes || wanted.length == slots.length || (wanted.length == 0 && corruptSlot >= 0);
    this.read = readsAll ? IntStream.range(0, slots.length).toArray() : wanted;
  }

  @Override
  public Cursor parse(Lines lines, @Nullable Object[] blank) {
    CsvRecords records = new CsvRecords(lines, layout, types.length);
    return new Cursor() {
      @Override
      protected Object advance() {
        while (records.next()) {
          if (headers.inFiles() ? records.isFirst() : records.text().equals(headers.text())) {
            checkHeader(records, lines);
            continue;
          } else if (headers.likelySeparator() != null
              && read.length > 0
              && records.fields().size() > 1) {
            throw lines.fail(
                records.start(),
                "would lose what follows its comma, since the header "
                    + CsvHeader.isOneField(headers.likelySeparator())
                    + ", or to ',' to allow that.");
          }
          @Nullable Object[] row = blank.clone();
          String problem = fill(row, records.fields());
          if (problem == null) {
            return row;
          } else if (malformed.keeps(lines, records.start(), problem)) {
            if (corruptSlot >= 0) {
              row[corruptSlot] = records.text();
            }
            return row;
          }
        }
        return END;
      }
    };
  }

  /** Sets the values that can be read, and returns what is wrong with the record, if anything. */
  private @Nullable String fill(@Nullable Object[] row, CsvSplitter fields) {
    int size = fields.size();
    String problem = null;
    if (readsAll && size != types.length) {
      problem = "it has " + size + " fields, not " + types.length;
    }
    for (int index : read) {
      String field = index < size ? fields.field(index) : null;
      if (field != null && !field.equals(values.nullValue())) {
        Object value = values.parse(field, types[index]);
        if (value == null && problem == null) {
          problem =
              "in the column "
                  + names.get(index)
                  + ", "
                  + MalformedRecords.misfit(field, types[index]);
        } else if (slots[index] >= 0) {
          row[slots[index]] = value;
        }
      }
    }
    return problem;
  }

  private void checkHeader(CsvRecords records, Lines lines) {
    List<String> header = records.fields().all();
    String separator =
        headers.agreement() != Agreement.ANY && header.size() == 1 && names.size() > 1
            ? CsvHeader.separatorFor(header.get(0), names.size())
            : null;
    if (separator != null) {
      throw lines.fail(
          records.start(),
          "is the header, but "
              + CsvHeader.isOneField(separator)
              + ", or enforceSchema to true to pass over it.");
    }
    boolean agrees =
        switch (headers.agreement()) {
          case ANY, SAME_SEPARATOR -> true;
          case SAME_ORDER ->
              Arrays.stream(read)
                  .noneMatch(column -> slots[column] >= 0 && isMisplaced(header, column));
          case SAME_NAMES ->
              (!readsAll || header.size() == names.size())
                  && Arrays.stream(read).allMatch(column -> isInPlace(header, column));
        };
    if (!agrees) {
      throw lines.fail(
          records.start(),
          "is the header "
              + header
              + ", but the schema has "
              + names
              + ". Read such files apart"
              + " and join them with unionByName, or set the option enforceSchema to true to go by position.");
    }
  }

  private boolean isInPlace(List<String> header, int column) {
    return column < header.size()
        && headers.session().isSameName(header.get(column), names.get(column));
  }

  /** Whether the header has this column elsewhere, or another of the schema's in its place. */
  private boolean isMisplaced(List<String> header, int column) {
    return !isInPlace(header, column)
        && (has(header, names.get(column))
            || (column < header.size() && has(names, header.get(column))));
  }

  private boolean has(List<String> all, String name) {
    return all.stream().anyMatch(each -> headers.session().isSameName(each, name));
  }
}
