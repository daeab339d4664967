package bulti.sql.files.csv;

import bulti.sql.files.format.Lines;
import org.apache.commons.lang3.StringUtils;

/**
 * Follows a quote that a line left open, and fails if a later line closes it as a record of several
 * lines would, which else is read as several broken ones. A quote among lines that are rows by
 * themselves is taken for a stray one.
 */
final class QuoteWatch {
  /** This many lines on end, each with a field for each column, are no part of one field. */
  private static final int CONVINCING_ROWS = 3;

  private final Lines lines;
  private final CsvSplitter fields;
  private final String separator;
  private boolean isOpen;
  private int columns;
  private int rows;

  /** How many lines before the last of {@link #lines} the quote was opened. */
  private long distance;

  QuoteWatch(Lines lines, CsvDialect dialect) {
    this.lines = lines;
    this.fields = new CsvSplitter(dialect);
    this.separator = dialect.separator();
  }

  /** Begins with the last line, which ends within quotes, in a table of this many columns. */
  void open(String line, int width) {
    distance = isOpen ? distance : 0;
    isOpen = true;
    columns = width;
    rows = isRow(line) ? 1 : 0;
  }

  /** Takes the line that was just read. */
  void see(String line) {
    if (isOpen) {
      distance++;
      isOpen = !lines.beganFile() && goesOn(line);
    }
  }

  /** Where the lines end before their file does, follows the quote into the rest of it. */
  void finish() {
    if (isOpen) {
      isOpen = false;
      lines.lookBeyond(this::goesOn);
    }
  }

  private boolean goesOn(String line) {
    if (line.isEmpty()) {
      return true;
    }
    rows = isRow(line) ? rows + 1 : 0;
    if (rows == CONVINCING_ROWS) {
      return false;
    }
    CsvSplitter.Cut cut = fields.cutWithinQuotes(line);
    if (cut == CsvSplitter.Cut.WHOLE) {
      throw lines.fail(
          -distance,
          "has a line break within quotes. Set the option multiLine to true, or to false to read"
              + " each line as a record.");
    }
    return cut == CsvSplitter.Cut.OPEN;
  }

  private boolean isRow(String line) {
    return columns > 1 && StringUtils.countMatches(line, separator) == columns - 1;
  }
}
