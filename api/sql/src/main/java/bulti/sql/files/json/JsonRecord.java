package bulti.sql.files.json;

import bulti.sql.files.format.Lines;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Walks the values of one record after another: of a line, or of a whole file. */
final class JsonRecord {
  private final JsonFactory factory;
  private final Lines lines;
  private String text = "";

  /** Where in the text the current parser began. */
  private int base;

  private @Nullable String problem;
  private long problemLine;

  /** Reads the value at which a parser stands, to its end. */
  @FunctionalInterface
  interface Visitor {
    boolean visit(JsonParser parser) throws IOException;
  }

  JsonRecord(JsonFactory factory, Lines lines) {
    this.factory = factory;
    this.lines = lines;
  }

  static void requireObject(JsonParser parser) throws IOException {
    if (parser.currentToken() != JsonToken.START_OBJECT) {
      throw new IOException(
          "it has '" + StringUtils.abbreviate(parser.getText(), 80) + "' where an object must be");
    }
  }

  /**
   * Hands over each value of the record, and tells whether the record is JSON and the visitor said
   * yes to all. Objects and arrays may follow each other; other text after the first is passed
   * over.
   */
  boolean visit(String record, Visitor visitor) {
    text = record;
    base = 0;
    problem = null;
    boolean all = true;
    while (base < text.length()) {
      try (JsonParser parser = open()) {
        try {
          if (parser.nextToken() == null) {
            break;
          }
          all &= visitor.visit(parser);
          base = nextStart(parser);
        } catch (IOException | NumberFormatException e) {
          problem = null;
          note(parser, explain(e, parser));
          return false;
        }
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    return all;
  }

  /** Marks the record as malformed. The first problem is kept. */
  void note(JsonParser parser, String found) {
    if (problem == null) {
      problem = found;
      problemLine = lineOf(parser);
    }
  }

  /** What is wrong with the last record, if anything. */
  @Nullable String problem() {
    return problem;
  }

  /** How many lines into the record the problem lies. */
  long problemLine() {
    return problemLine;
  }

  /** Reads an object or array, and gives it as it is written. */
  String source(JsonParser parser) throws IOException {
    int start = (int) parser.currentTokenLocation().getCharOffset();
    parser.skipChildren();
    return text.substring(base + start, end(parser));
  }

  private JsonParser open() throws IOException {
    if (base == 0) {
      return factory.createParser(text);
    }
    StringReader rest = new StringReader(text);
    long unused = rest.skip(base);
    return factory.createParser(rest);
  }

  private int nextStart(JsonParser parser) {
    int at = parser.currentToken().isStructEnd() ? end(parser) : text.length();
    while (at < text.length() && (text.charAt(at) <= ' ' || text.charAt(at) == ',')) {
      at++;
    }
    return text.startsWith("{", at) || text.startsWith("[", at) ? at : text.length();
  }

  private int end(JsonParser parser) {
    return base + (int) parser.currentLocation().getCharOffset();
  }

  private long lineOf(JsonParser parser) {
    return text.chars().limit(base).filter(letter -> letter == '\n').count()
        + Math.max(0, parser.currentLocation().getLineNr() - 1);
  }

  /** A record that is nested too deep fails the task in any mode. */
  private String explain(Exception failure, JsonParser parser) {
    if (parser.getParsingContext().getNestingDepth() > JsonSyntax.DEEPEST) {
      throw lines.fail(
          lineOf(parser),
          "is nested deeper than the " + JsonSyntax.DEEPEST + " levels that Bulti reads of JSON.");
    } else if (String.valueOf(failure.getMessage()).startsWith("Unexpected end-of-input")) {
      return "it ends too early (for a record of several lines, set the option multiLine to true)";
    }
    return failure instanceof JsonProcessingException json
        ? json.getOriginalMessage()
        : String.valueOf(failure.getMessage());
  }
}
