package bulti.sql.files.csv;

import com.univocity.parsers.csv.CsvParser;
import com.univocity.parsers.csv.CsvParserSettings;
import com.univocity.parsers.csv.UnescapedQuoteHandling;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Cuts records into fields. A well-formed record is cut here, so that only the fields that are
 * asked for become strings; one with a stray quote goes to univocity, whose repairs are Spark's.
 */
final class CsvSplitter {
  static final int MOST_FIELDS = 20_480;

  /** What a text turned out to be. */
  enum Cut {
    WHOLE,
    /** It ends within quotes. */
    OPEN,
    /** A quote is neither escaped nor at a field's end. */
    IRREGULAR
  }

  private final CsvDialect dialect;
  private final String separator;
  private final char quote;
  private @Nullable CsvParser repairer;

  private String text = "";
  private int size;

  /** Where the last quoted field began. */
  private int opening;

  // A field is a stretch of the text, or, where its start is -1, a string of its own.
  private int[] starts = new int[16];
  private int[] ends = new int[16];
  private @Nullable String[] built = new String[16];

  CsvSplitter(CsvDialect dialect) {
    this.dialect = dialect;
    this.separator = dialect.separator();
    this.quote = dialect.quote();
  }

  int size() {
    return size;
  }

  /** Null if the field is empty, and has no quotes. */
  @Nullable String field(int index) {
    int start = starts[index];
    if (start < 0) {
      return built[index];
    }
    return start == ends[index] ? null : text.substring(start, ends[index]);
  }

  /** With empty strings for nulls. */
  List<String> all() {
    return IntStream.range(0, size)
        .mapToObj(index -> Objects.requireNonNullElse(field(index), ""))
        .toList();
  }

  /** The fields are known if the record is whole, or else after {@link #repair}. */
  Cut cut(String record) {
    text = record;
    size = 0;
    int length = record.length();
    Cut closed = Cut.WHOLE;
    for (int at = 0; ; at += separator.length()) {
      if (dialect.trimsLeading()) {
        at = afterSpaces(at);
      }
      if (at < length && record.charAt(at) == quote && quote != '\0') {
        opening = at;
        at = addQuoted(at + 1);
        if (at < 0) {
          return Cut.OPEN;
        }
        at = afterSpaces(at);
        if (at < length && !record.startsWith(separator, at)) {
          closed = Cut.IRREGULAR;
          if (!dialect.doublesQuotes()
              || dialect.strayQuotes() != UnescapedQuoteHandling.STOP_AT_DELIMITER) {
            return closed;
          }
          // A later field may yet be left open.
          at = addPlain(at);
        }
      } else {
        at = addPlain(at);
      }
      if (at == length) {
        return closed;
      }
    }
  }

  /** What a line that begins within quotes makes of its record. It forgets the fields. */
  Cut cutWithinQuotes(String line) {
    return line.indexOf(quote) < 0 ? Cut.OPEN : cut(quote + line);
  }

  /** Whether the open quote of the last record may instead close after a stray one: "12"". */
  boolean mayEndInStrayQuote() {
    String two = "" + quote + quote;
    return dialect.doublesQuotes()
        && dialect.escape() != quote
        && (text + separator).indexOf(two + separator, opening + 1) >= 0;
  }

  /**
   * Makes the best of the last record.
   *
   * @throws TextParsingException if the dialect forbids stray quotes, or there are too many fields
   */
  void repair() {
    if (repairer == null) {
      CsvParserSettings settings = new CsvParserSettings();
      dialect.configure(settings);
      settings.setCommentProcessingEnabled(false);
      settings.setEmptyValue(dialect.emptyValue());
      settings.setUnescapedQuoteHandling(dialect.strayQuotes());
      settings.setReadInputOnSeparateThread(false);
      repairer = new CsvParser(settings);
    }
    size = 0;
    for (String field : Objects.requireNonNullElse(repairer.parseLine(text), new String[0])) {
      add(field);
    }
  }

  private int addPlain(int start) {
    int next =
        separator.length() == 1
            ? text.indexOf(separator.charAt(0), start)
            : text.indexOf(separator, start);
    if (next < 0) {
      next = text.length();
    }
    int end = next;
    while (dialect.trimsTrailing() && end > start && text.charAt(end - 1) <= ' ') {
      end--;
    }
    add(start, end);
    return next;
  }

  /** Returns the place after the closing quote, or -1 if there is none. */
  private int addQuoted(int start) {
    StringBuilder unescaped = null;
    int from = start;
    for (int at = start; at < text.length(); at++) {
      if (isEscapeAt(at)) {
        unescaped = unescaped == null ? new StringBuilder() : unescaped;
        unescaped.append(text, from, at);
        from = ++at;
      } else if (text.charAt(at) == quote) {
        if (unescaped != null) {
          add(unescaped.append(text, from, at).toString());
        } else if (at == start) {
          add(dialect.emptyValue());
        } else {
          add(start, at);
        }
        return at + 1;
      }
    }
    return -1;
  }

  private boolean isEscapeAt(int at) {
    char letter = text.charAt(at);
    boolean escapesQuote = letter == quote ? dialect.doublesQuotes() : letter == dialect.escape();
    boolean escapesEscape = letter == dialect.escapeEscape();
    if (!(escapesQuote || escapesEscape) || letter == '\0' || at + 1 == text.length()) {
      return false;
    }
    char next = text.charAt(at + 1);
    return (escapesQuote && next == quote) || (escapesEscape && next == dialect.escape());
  }

  private int afterSpaces(int from) {
    int at = from;
    while (at < text.length() && text.charAt(at) <= ' ' && !text.startsWith(separator, at)) {
      at++;
    }
    return at;
  }

  private void add(@Nullable String field) {
    add(-1, -1);
    built[size - 1] = field;
  }

  private void add(int start, int end) {
    if (size == starts.length) {
      starts = Arrays.copyOf(starts, 2 * size);
      ends = Arrays.copyOf(ends, 2 * size);
      built = Arrays.copyOf(built, 2 * size);
    }
    starts[size] = start;
    ends[size++] = end;
  }
}
