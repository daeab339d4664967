package bulti.sql.parser;

import bulti.sql.error.SqlException;
import bulti.sql.expression.Expression;
import bulti.sql.type.SqlStruct;
import bulti.sql.type.SqlType;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import org.antlr.v4.runtime.BaseErrorListener;
import org.antlr.v4.runtime.CharStreams;
import org.antlr.v4.runtime.CommonTokenStream;
import org.antlr.v4.runtime.RecognitionException;
import org.antlr.v4.runtime.Recognizer;
import org.antlr.v4.runtime.Token;

/** Parses expressions, types and names. Text that is outside the grammar is refused by name. */
public final class SqlText {
  private static final Pattern PLAIN_NAME = Pattern.compile("[a-zA-Z_]\\w*");

  private static final Set<String> OTHER_STATEMENTS =
      Set.of(
          "ALTER",
          "ANALYZE",
          "CACHE",
          "CLEAR",
          "CREATE",
          "DECLARE",
          "DELETE",
          "DESC",
          "DESCRIBE",
          "DROP",
          "EXPLAIN",
          "INSERT",
          "LOAD",
          "MERGE",
          "MSCK",
          "REFRESH",
          "RESET",
          "SET",
          "SHOW",
          "TRUNCATE",
          "UNCACHE",
          "UPDATE",
          "USE");

  private static final Set<String> OTHER_CLAUSES =
      Set.of(
          "CLUSTER",
          "COLLATE",
          "CUBE",
          "DISTRIBUTE",
          "FILTER",
          "GROUPING",
          "INTERVAL",
          "LATERAL",
          "OVER",
          "PIVOT",
          "QUALIFY",
          "RECURSIVE",
          "ROLLUP",
          "TABLESAMPLE",
          "UNPIVOT",
          "WINDOW",
          "WITHIN",
          "->",
          "|>");

  private SqlText() {}

  /** An item of a select list, which may have an alias or be a star. */
  public static Expression expression(String text) {
    return new ExpressionReader().item(parser(text).wholeItem().item());
  }

  public static SqlType type(String text) {
    return new TypeReader(true).type(parser(text).wholeType().type());
  }

  /** Either {@code a INT, b STRING} or a struct's type. */
  public static SqlStruct schema(String text) {
    if (typeOrSchema(text) instanceof SqlStruct struct) {
      return struct;
    }
    throw syntaxError("'" + text + "' is one type, and not a list of columns.");
  }

  public static SqlType typeOrSchema(String text) {
    SqlGrammarParser.WholeSchemaContext parsed = parser(text).wholeSchema();
    TypeReader reader = new TypeReader(false);
    return parsed.type() == null ? reader.struct(parsed.field()) : reader.type(parsed.type());
  }

  /** A view's name without its backticks. */
  public static String tableName(String text) {
    return PLAIN_NAME.matcher(text).matches() ? text : tableName(parser(text).wholeName().name());
  }

  static String tableName(SqlGrammarParser.NameContext name) {
    if (name.identifier().size() > 1) {
      throw SqlException.unsupported(
          "The table " + name.getText() + ", which is no temporary view,");
    }
    return Literals.name(name.identifier(0));
  }

  static SqlException syntaxError(String message) {
    return new SqlException(SqlException.Kind.PARSE, "PARSE_SYNTAX_ERROR", message);
  }

  static SqlGrammarParser parser(String text) {
    CommonTokenStream tokens =
        new CommonTokenStream(new SqlGrammarLexer(CharStreams.fromString(text)));
    tokens.fill();
    Nesting.requireShallow(tokens.getTokens());
    SqlGrammarParser parser = new SqlGrammarParser(tokens);
    parser.removeErrorListeners();
    parser.addErrorListener(
        new BaseErrorListener() {
          @Override
          public void syntaxError(
              Recognizer<?, ?> unused,
              Object symbol,
              int line,
              int column,
              String message,
              RecognitionException cause) {
            throw refusal(tokens.getTokens(), (Token) symbol);
          }
        });
    return parser;
  }

  private static SqlException refusal(List<Token> tokens, Token offending) {
    String first = tokens.get(0).getText().toUpperCase(Locale.ROOT);
    if (OTHER_STATEMENTS.contains(first) && offending.getTokenIndex() < 5) {
      return SqlException.unsupported("This " + first + " statement");
    }
    for (int i = Math.min(offending.getTokenIndex() + 1, tokens.size() - 1);
        i >= Math.max(0, offending.getTokenIndex() - 4);
        i--) {
      String word = tokens.get(i).getText().toUpperCase(Locale.ROOT);
      if (OTHER_CLAUSES.contains(word)
          || (word.equals("EXCEPT") && i > 0 && tokens.get(i - 1).getText().equals("*"))) {
        return SqlException.unsupported(
            "This use of " + word + " at line " + tokens.get(i).getLine());
      }
    }
    return syntaxError(
        "Syntax error at or near %s (line %d, position %d)."
            .formatted(
                offending.getType() == Token.EOF
                    ? "the end of the text"
                    : "'" + offending.getText() + "'",
                offending.getLine(),
                offending.getCharPositionInLine()));
  }
}
