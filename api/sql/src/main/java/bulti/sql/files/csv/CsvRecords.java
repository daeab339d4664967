package bulti.sql.files.csv;

import bulti.io.read.InputSettings;
import bulti.sql.files.format.Lines;
import com.univocity.parsers.common.TextParsingException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;

/** The records of a run of lines, without blank lines and comments. */
final class CsvRecords {
  /** How many lines are watched for the end of a quote that a line left open. */
  private static final int WATCHED_LINES = 64;

  private final Lines lines;
  private final Layout layout;
  private final CsvSplitter fields;
  private String text = "";
  private int moreLines;
  private boolean awaitsFirst;
  private boolean isFirst;

  /** The lines from one that ended within quotes, while they may yet make one record. */
  private final List<String> watched = new ArrayList<>();

  /**
   * How lines make records.
   *
   * @param watchesQuotes whether to fail on a record of several lines, though none are expected
   * @param longest the most characters in a record of several lines
   */
  record Layout(
      CsvDialect dialect, boolean multiLine, boolean watchesQuotes, String lineBreak, long longest)
      implements Serializable {}

  CsvRecords(Lines lines, Layout layout) {
    this.lines = lines;
    this.layout = layout;
    this.fields = new CsvSplitter(layout.dialect());
  }

  /** Moves to the next record, if there is one. */
  boolean next() {
    for (String line = lines.next(); line != null; line = lines.next()) {
      if (lines.beganFile()) {
        awaitsFirst = true;
        watched.clear();
      } else if (!watched.isEmpty()) {
        watch(line);
      }
      if (!isSkipped(line)) {
        isFirst = awaitsFirst;
        awaitsFirst = false;
        take(line);
        return true;
      }
    }
    return false;
  }

  String text() {
    return text;
  }

  CsvSplitter fields() {
    return fields;
  }

  /** Whether this is the first record of its file. */
  boolean isFirst() {
    return isFirst;
  }

  /** How many lines after the last that was read this record began: none, or fewer. */
  int start() {
    return -moreLines;
  }

  private boolean isSkipped(String line) {
    if (line.isEmpty()) {
      return true;
    }
    char first = line.charAt(0);
    return (first == layout.dialect().comment() && first != '\0')
        || (first <= ' ' && !layout.multiLine() && line.trim().isEmpty());
  }

  private void take(String line) {
    text = line;
    moreLines = 0;
    CsvSplitter.Cut cut = fields.cut(line);
    if (cut == CsvSplitter.Cut.OPEN && layout.multiLine()) {
      text = joinedFrom(line);
      cut = fields.cut(text);
    } else if (cut == CsvSplitter.Cut.OPEN && layout.watchesQuotes() && watched.isEmpty()) {
      watched.add(line);
    }
    if (cut != CsvSplitter.Cut.WHOLE) {
      try {
        fields.repair();
      } catch (TextParsingException e) {
        throw lines.fail(
            start(),
            "has a quote that is not escaped, and the option unescapedQuoteHandling forbids that"
                + " or the line has more than "
                + CsvSplitter.MOST_FIELDS
                + " fields.");
      }
    }
  }

  private String joinedFrom(String first) {
    StringBuilder joined = new StringBuilder(first);
    String line;
    do {
      line = lines.next();
      if (line == null && moreLines == 0) {
        break;
      }
      moreLines += line == null ? 0 : 1;
      if (line == null || lines.beganFile() || joined.length() > layout.longest()) {
        throw lines.fail(
            start(),
            "opens a quote that is not closed within its file, or within "
                + InputSettings.TEXT_MAX_RECORD_SIZE.key()
                + ". Check the options quote and escape.");
      }
      joined.append(layout.lineBreak()).append(line);
    } while (fields.staysOpen(line));
    return joined.toString();
  }

  /**
   * Fails if this line ends a well-formed record, which would else be read as several broken ones.
   */
  private void watch(String line) {
    watched.add(line);
    if (!fields.staysOpen(line)) {
      if (fields.cut(String.join("\n", watched)) == CsvSplitter.Cut.WHOLE) {
        throw lines.fail(
            1 - watched.size(),
            "has a line break within quotes. Set the option multiLine to true, or to false to read"
                + " each line as a record.");
      }
      watched.clear();
    } else if (watched.size() > WATCHED_LINES) {
      watched.clear();
    }
  }
}
