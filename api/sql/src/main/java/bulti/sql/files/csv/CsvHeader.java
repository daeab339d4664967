package bulti.sql.files.csv;

import bulti.core.plan.PlanNode;
import bulti.operators.Actions;
import bulti.operators.ApiCall;
import bulti.sql.error.SqlException;
import bulti.sql.files.format.FormatOptions;
import bulti.sql.files.format.LineInput;
import com.google.common.primitives.Doubles;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * The first records of the input, which give the number of columns and may name them.
 *
 * @param records each one's fields, with empty strings for nulls
 */
record CsvHeader(String text, List<List<String>> records) implements Serializable {
  private static final int SAMPLE = 20;
  private static final List<String> USUAL_SEPARATORS = List.of(";", "\t", "|");
  private static final String AS_IT_IS =
      ", or set the option enforceSchema to true to take it as the header.";

  /** Null if the input has no record. */
  static @Nullable CsvHeader find(ApiCall call, LineInput input, CsvRecords.Layout layout) {
    PlanNode samples = input.read((lines, blank) -> sample(new CsvRecords(lines, layout, 0)));
    List<@Nullable Object> found = Actions.take(call, samples, 1);
    return found.isEmpty() ? null : (CsvHeader) found.get(0);
  }

  int width() {
    return records.get(0).size();
  }

  /** A name that is missing or repeated is told apart by its column's number. */
  List<String> names(FormatOptions options) {
    List<String> given = records.get(0);
    Map<String, Integer> uses =
        options.session().caseSensitive()
            ? new TreeMap<>()
            : new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    given.forEach(name -> uses.merge(name, 1, Integer::sum));
    boolean named = options.flag("header", false);
    String nullValue = options.text("nullValue", "");
    List<String> names = new ArrayList<>();
    for (String name : given) {
      if (!named || name.isEmpty() || name.equals(nullValue)) {
        names.add("_c" + names.size());
      } else {
        names.add(uses.getOrDefault(name, 1) > 1 ? name + names.size() : name);
      }
    }
    return names;
  }

  /** Refuses a header that plainly is none, under which the rows would lose their columns. */
  void check() {
    String line = "The first line of the CSV, '" + StringUtils.abbreviate(text, 80) + "', ";
    if (namesSeparator()) {
      throw notHeader(line + "names a separator. Remove it and set the option sep" + AS_IT_IS);
    }
    List<List<String>> rest = records.subList(1, records.size());
    List<List<String>> filled = rest.stream().filter(fields -> filled(fields) > 0).toList();
    List<List<String>> table = filled.stream().dropWhile(fields -> filled(fields) == 1).toList();
    if (filled(records.get(0)) <= 1
        && !records.get(0).get(0).isEmpty()
        && table.size() > 1
        && filled(table.get(0)) == table.get(0).size()
        && !isPaddedAboveData(table)
        // A footer may follow.
        && table.stream()
            .limit(Math.max(2, table.size() - 1))
            .allMatch(fields -> fields.size() == table.get(0).size())) {
      throw notHeader(
          line
              + "has one name, above rows of "
              + table.get(0).size()
              + " fields. Remove the lines above the header, set the option comment, give a schema"
              + AS_IT_IS);
    }
  }

  /** The separator that the header and the rows seem to have, if the comma gives one column. */
  @Nullable String likelySeparator() {
    return width() > 1 || namesSeparator()
        ? null
        : USUAL_SEPARATORS.stream()
            .filter(
                separator ->
                    records.stream()
                        .allMatch(fields -> String.join(",", fields).contains(separator)))
            .findFirst()
            .orElse(null);
  }

  /** The usual separator other than the comma that cuts a line into this many fields, if any. */
  static @Nullable String separatorFor(String line, int width) {
    return USUAL_SEPARATORS.stream()
        .filter(separator -> StringUtils.countMatches(line, separator) == width - 1)
        .findFirst()
        .orElse(null);
  }

  static String isOneField(String separator) {
    return "is one field. Set the option sep to '" + separator.replace("\t", "\\t") + "'";
  }

  private boolean namesSeparator() {
    return text.matches("\"?sep=.\"?");
  }

  /** Whether the header only leaves columns unnamed: a row with a number follows it at once. */
  private boolean isPaddedAboveData(List<List<String>> table) {
    return width() == table.get(0).size()
        && records.get(1).equals(table.get(0))
        && table.get(0).stream().anyMatch(field -> Doubles.tryParse(field.strip()) != null);
  }

  private static long filled(List<String> fields) {
    return fields.stream().filter(field -> !field.isBlank()).count();
  }

  private static SqlException notHeader(String message) {
    return SqlException.analysis("UNABLE_TO_INFER_SCHEMA", message);
  }

  private static Iterator<CsvHeader> sample(CsvRecords input) {
    String text = null;
    List<List<String>> records = new ArrayList<>();
    while (records.size() < SAMPLE && input.next() && (text == null || !input.isFirst())) {
      text = text == null ? input.text() : text;
      records.add(input.fields().all());
    }
    return text == null
        ? Collections.emptyIterator()
        : List.of(new CsvHeader(text, records)).iterator();
  }
}
