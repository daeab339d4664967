package bulti.sql.files.format;

import bulti.sql.error.SqlException;
import bulti.sql.type.Primitive;
import bulti.sql.type.SqlStruct;
import bulti.sql.type.SqlType;
import java.io.Serializable;
import org.apache.commons.lang3.StringUtils;

/**
 * What becomes of a record of CSV or JSON that does not fit the schema.
 *
 * @param mode as it was typed. One that is unknown matters only once a record is malformed
 * @param column the name of the column that is given such a record's text
 */
public record MalformedRecords(String mode, String column) implements Serializable {
  private static final String PERMISSIVE = "PERMISSIVE";
  private static final String DROPMALFORMED = "DROPMALFORMED";
  private static final String FAILFAST = "FAILFAST";

  /** Whether the options say that malformed records are to be kept or dropped. */
  public static boolean areExpected(FormatOptions options) {
    return options.has("mode") && of(options).tolerates();
  }

  public static MalformedRecords of(FormatOptions options) {
    String column = options.settings().get(FileSettings.CORRUPT_RECORD_COLUMN);
    return new MalformedRecords(
        options.text("mode", PERMISSIVE).strip(),
        options.text("columnNameOfCorruptRecord", column));
  }

  /** The position of {@link #column} in the schema, or -1. */
  public int positionIn(SqlStruct schema) {
    int position = schema.names().indexOf(column);
    if (position >= 0 && schema.field(position).type() != Primitive.STRING) {
      throw SqlException.analysis(
          "INVALID_CORRUPT_RECORD_TYPE",
          "The column " + column + " takes malformed records, so its type must be STRING.");
    }
    return position;
  }

  /** The slot of {@link #column} in the rows that are made, or {@link Projection#UNWANTED}. */
  public int slotIn(Projection projection) {
    int position = positionIn(projection.schema());
    return position < 0 ? Projection.UNWANTED : projection.slots()[position];
  }

  /**
   * Whether a malformed record gives a row. Under FAILFAST it fails the task.
   *
   * @param ahead how many lines after the last of {@code lines} the fault lies
   */
  public boolean keeps(Lines lines, long ahead, String problem) {
    if (!tolerates()) {
      throw lines.fail(
          ahead,
          "is malformed, and the mode is "
              + (mode.equalsIgnoreCase(FAILFAST) ? FAILFAST : "the unknown '" + mode + "'")
              + ": "
              + problem
              + ". To read such a record as nulls, set the option mode to PERMISSIVE; to drop it, to DROPMALFORMED."
              + " [MALFORMED_RECORD_IN_PARSING]");
    }
    return mode.equalsIgnoreCase(PERMISSIVE);
  }

  private boolean tolerates() {
    return mode.equalsIgnoreCase(PERMISSIVE) || mode.equalsIgnoreCase(DROPMALFORMED);
  }

  /** The problem of a value that does not have its column's type. */
  public static String misfit(String text, SqlType type) {
    return "'" + StringUtils.abbreviate(text, 80) + "' is no " + type.sql();
  }
}
