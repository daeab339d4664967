package bulti.sql.files.csv;

import bulti.sql.files.format.FormatOptions;
import com.univocity.parsers.common.CommonSettings;
import com.univocity.parsers.csv.UnescapedQuoteHandling;
import java.io.Serializable;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * How fields are set apart. A character that is NUL has no role.
 *
 * @param doublesQuotes whether two quotes within quotes stand for one, whatever the escape is
 * @param escapeEscape what stands before an escape that means itself
 * @param emptyValue what a pair of quotes around nothing stands for
 */
record CsvDialect(
    String separator,
    char quote,
    char escape,
    char escapeEscape,
    boolean doublesQuotes,
    char comment,
    boolean trimsLeading,
    boolean trimsTrailing,
    String nullValue,
    String emptyValue,
    UnescapedQuoteHandling strayQuotes)
    implements Serializable {
  private static final Pattern ESCAPED = Pattern.compile("\\\\(u0000|.?)");
  private static final Map<String, String> ESCAPES =
      Map.of(
          "t", "\t", "r", "\r", "b", "\b", "f", "\f", "\"", "\"", "'", "'", "\\", "\\", "u0000",
          "\0");

  static CsvDialect of(FormatOptions options, boolean writing) {
    char quote = options.character("quote", '"');
    char escape = options.character("escape", '\\');
    return new CsvDialect(
        separator(Objects.requireNonNullElse(options.find("sep", "delimiter"), ",")),
        quote,
        escape,
        options.character("charToEscapeQuoteEscaping", escape == quote ? '\0' : escape),
        escape == quote || !options.has("escape", "unescapedQuoteHandling"),
        options.character("comment", '\0'),
        options.flag("ignoreLeadingWhiteSpace", writing),
        options.flag("ignoreTrailingWhiteSpace", writing),
        options.text("nullValue", ""),
        options.text("emptyValue", writing ? "\"\"" : ""),
        options.choice(
            "unescapedQuoteHandling", "STOP_AT_DELIMITER", UnescapedQuoteHandling.class));
  }

  /** Gives univocity's reader or writer this dialect. */
  void configure(CommonSettings<com.univocity.parsers.csv.CsvFormat> settings) {
    settings.getFormat().setDelimiter(separator);
    settings.getFormat().setQuote(quote);
    settings.getFormat().setQuoteEscape(escape);
    if (escapeEscape != '\0') {
      settings.getFormat().setCharToEscapeQuoteEscaping(escapeEscape);
    }
    if (comment != '\0') {
      settings.getFormat().setComment(comment);
    }
    settings.setIgnoreLeadingWhitespaces(trimsLeading);
    settings.setIgnoreTrailingWhitespaces(trimsTrailing);
    settings.setMaxCharsPerColumn(-1);
    settings.setMaxColumns(CsvSplitter.MOST_FIELDS);
  }

  /** A tab may be typed as a backslash and a t. */
  private static String separator(String typed) {
    if (typed.isEmpty()) {
      throw FormatOptions.invalid("sep", typed, "at least one character");
    }
    return ESCAPED
        .matcher(typed)
        .replaceAll(
            escape -> {
              String meant = ESCAPES.get(escape.group(1));
              if (meant == null) {
                throw FormatOptions.invalid("sep", typed, "written with two backslashes for one");
              }
              return Matcher.quoteReplacement(meant);
            });
  }
}
