package bulti.sql.files.csv;

import bulti.io.read.InputSettings;
import bulti.sql.files.format.Lines;
import com.google.common.collect.Lists;
import com.univocity.parsers.common.TextParsingException;
import java.io.Serializable;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The records of a run of lines, without blank lines and comments. */
final class CsvRecords {
  private final Lines lines;
  private final Layout layout;
  private final CsvSplitter fields;
  private final QuoteWatch quotes;

  /** Lines that were read in search of a closing quote, and are records of their own after all. */
  private final Deque<String> returned = new ArrayDeque<>();

  private int width;
  private String text = "";
  private int moreLines;
  private boolean awaitsFirst;
  private boolean isFirst;

  /**
   * How lines make records.
   *
   * @param watchesQuotes whether to fail on a record of several lines, though none are expected
   * @param longest the most characters in a record of several lines
   */
  record Layout(
      CsvDialect dialect, boolean multiLine, boolean watchesQuotes, String lineBreak, long longest)
      implements Serializable {
    Layout unwatched() {
      return new Layout(dialect, multiLine, false, lineBreak, longest);
    }
  }

  /** For a table of this many columns, or if that is 0, of as many as the first record has. */
  CsvRecords(Lines lines, Layout layout, int width) {
    this.lines = lines;
    this.layout = layout;
    this.fields = new CsvSplitter(layout.dialect());
    this.quotes = new QuoteWatch(lines, layout.dialect());
    this.width = width;
  }

  /** Moves to the next record, if there is one. */
  boolean next() {
    for (String line = nextLine(); line != null; line = nextLine()) {
      awaitsFirst |= beganFile();
      quotes.see(line);
      if (!isSkipped(line)) {
        isFirst = awaitsFirst;
        awaitsFirst = false;
        take(line);
        return true;
      }
    }
    quotes.finish();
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
    return -moreLines - returned.size();
  }

  private @Nullable String nextLine() {
    return returned.isEmpty() ? lines.next() : returned.remove();
  }

  private boolean beganFile() {
    return returned.isEmpty() && lines.beganFile();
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
    } else if (cut == CsvSplitter.Cut.OPEN && layout.watchesQuotes()) {
      quotes.open(line, width);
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
    if (width == 0) {
      width = fields.size();
    }
  }

  /** The record that this line, which was just cut, begins. */
  private String joinedFrom(String first) {
    boolean mayStandAlone = fields.mayEndInStrayQuote();
    List<String> further = new ArrayList<>();
    long length = first.length();
    CsvSplitter.Cut cut = CsvSplitter.Cut.OPEN;
    while (cut == CsvSplitter.Cut.OPEN && length <= layout.longest()) {
      String line = nextLine();
      if (line == null) {
        break;
      }
      further.add(line);
      if (beganFile()) {
        break;
      }
      length += line.length() + layout.lineBreak().length();
      cut = fields.cutWithinQuotes(line);
    }
    if (further.isEmpty() || (mayStandAlone && cut != CsvSplitter.Cut.WHOLE)) {
      Lists.reverse(further).forEach(returned::push);
      return first;
    }
    moreLines = further.size();
    if (cut == CsvSplitter.Cut.OPEN) {
      throw lines.fail(
          start(),
          "opens a quote that is not closed within its file, or within "
              + InputSettings.TEXT_MAX_RECORD_SIZE.key()
              + ". Check the options quote and escape.");
    }
    return first + layout.lineBreak() + String.join(layout.lineBreak(), further);
  }
}
