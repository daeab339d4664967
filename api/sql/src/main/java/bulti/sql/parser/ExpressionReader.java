package bulti.sql.parser;

import bulti.sql.error.SqlException;
import bulti.sql.expression.Expression;
import bulti.sql.expression.Expression.Call;
import bulti.sql.expression.Expression.Literal;
import bulti.sql.expression.Expression.Name;
import bulti.sql.expression.Expression.Subquery;
import bulti.sql.type.Primitive;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.antlr.v4.runtime.ParserRuleContext;

/** Makes expressions of their syntax. Chains of operators are lists there, so none recurses. */
final class ExpressionReader extends SqlGrammarBaseVisitor<Expression> {
  /** A query that is planned when the expression around it is resolved. */
  record Unplanned(SqlGrammarParser.QueryContext syntax) implements Expression.Query {}

  private static final List<String> UNITS =
      List.of("YEAR", "MONTH", "WEEK", "DAY", "HOUR", "MINUTE", "SECOND");

  Expression item(SqlGrammarParser.ItemContext item) {
    Expression value = visit(item.expression());
    if (item.names() != null) {
      return new Expression.Alias(value, Literals.names(item.names().identifier()), null);
    }
    return item.alias() == null ? value : new Expression.Alias(value, alias(item.alias()));
  }

  static String alias(SqlGrammarParser.AliasContext alias) {
    return Literals.name(alias.getChild(alias.getChildCount() - 1));
  }

  List<Expression> all(List<? extends ParserRuleContext> expressions) {
    return expressions.stream().map(this::visit).toList();
  }

  @Override
  public Expression visitExpression(SqlGrammarParser.ExpressionContext context) {
    return chain("or", all(context.conjunction()));
  }

  @Override
  public Expression visitConjunction(SqlGrammarParser.ConjunctionContext context) {
    return chain("and", all(context.negation()));
  }

  @Override
  public Expression visitNegation(SqlGrammarParser.NegationContext context) {
    if (context.negation() != null) {
      return Expression.call("not", visit(context.negation()));
    }
    Expression value = visit(context.value());
    SqlGrammarParser.TestContext test = context.test();
    if (test == null) {
      return value;
    }
    boolean negated = test.NOT() != null;
    if (test.NULL() != null) {
      return Expression.call(negated ? "isnotnull" : "isnull", value);
    }
    Expression positive = tested(value, test);
    return negated != (test.DISTINCT() != null) ? Expression.call("not", positive) : positive;
  }

  @Override
  public Expression visitValue(SqlGrammarParser.ValueContext context) {
    Deque<Expression> operands = new ArrayDeque<>(List.of(visit(context.operand(0))));
    Deque<String> signs = new ArrayDeque<>();
    for (int i = 1; i < context.getChildCount(); i += 2) {
      String sign = context.getChild(i).getText().toLowerCase(Locale.ROOT);
      reduce(operands, signs, strength(sign));
      signs.push(sign);
      operands.push(visit(context.getChild(i + 1)));
    }
    reduce(operands, signs, 0);
    return operands.pop();
  }

  @Override
  public Expression visitOperand(SqlGrammarParser.OperandContext context) {
    SqlGrammarParser.OperandContext inner = context.operand();
    if (inner != null) {
      String sign = context.getChild(0).getText();
      return sign.equals("-")
              && inner.primary() instanceof SqlGrammarParser.NumberContext
              && inner.suffix().isEmpty()
          ? Literals.number(context.getText())
          : Expression.call(sign, visit(inner));
    }
    Expression value = visit(context.primary());
    for (SqlGrammarParser.SuffixContext suffix : context.suffix()) {
      value = suffixed(value, suffix);
    }
    return value;
  }

  @Override
  public Expression visitNumber(SqlGrammarParser.NumberContext context) {
    return Literals.number(context.getText());
  }

  @Override
  public Expression visitText(SqlGrammarParser.TextContext context) {
    return Literal.of(
        context.STRING().stream()
            .map(part -> Literals.text(part.getText()))
            .collect(Collectors.joining()));
  }

  @Override
  public Expression visitKeywordConstant(SqlGrammarParser.KeywordConstantContext context) {
    return context.NULL() != null ? Literal.NULL : Literal.of(context.TRUE() != null);
  }

  @Override
  public Expression visitTypedConstant(SqlGrammarParser.TypedConstantContext context) {
    String text = Literals.text(context.STRING().getText());
    String kind = context.WORD().getText().toUpperCase(Locale.ROOT);
    if (kind.equals("X") && text.matches("\\p{XDigit}*+")) {
      return new Literal(
          HexFormat.of().parseHex("0".repeat(text.length() % 2) + text), Primitive.BINARY);
    } else if (!kind.matches("DATE|TIMESTAMP(_[LN]TZ)?")) {
      throw SqlException.unsupported("The literal " + kind + " '" + text + "'");
    }
    return Expression.call(
        "typed literal", new Expression.Cast(Literal.of(text), SqlText.type(kind), false));
  }

  @Override
  public Expression visitInterval(SqlGrammarParser.IntervalContext context) {
    String text =
        context.STRING() == null
            ? context.WHOLE().getText()
            : Literals.text(context.STRING().getText());
    String whole =
        (context.MINUS() == null ? "" : "-")
            + text
            + (context.WORD() == null ? "" : " " + context.WORD().getText());
    Matcher parts =
        Pattern.compile("\\s*([-+]?\\d{1,9})\\s+([A-Z]+?)S?\\s*")
            .matcher(whole.toUpperCase(Locale.ROOT));
    if (!parts.matches() || !UNITS.contains(parts.group(2))) {
      throw SqlException.unsupported(
          "INTERVAL " + whole + ", which is not a whole number of one unit,");
    }
    return Expression.call(
        "interval",
        new Literal(Long.valueOf(parts.group(1)), Primitive.LONG),
        Literal.of(parts.group(2)));
  }

  @Override
  public Expression visitChoice(SqlGrammarParser.ChoiceContext context) {
    List<Expression> conditions = all(context.conditions);
    if (context.subject != null) {
      Expression subject = visit(context.subject);
      conditions =
          conditions.stream().<Expression>map(each -> Expression.call("=", subject, each)).toList();
    }
    return new Expression.Case(
        conditions,
        all(context.results),
        context.otherwise == null ? null : visit(context.otherwise));
  }

  @Override
  public Expression visitConversion(SqlGrammarParser.ConversionContext context) {
    return new Expression.Cast(
        visit(context.expression()),
        new TypeReader(true).type(context.type()),
        context.TRY_CAST() != null);
  }

  @Override
  public Expression visitTrimming(SqlGrammarParser.TrimmingContext context) {
    String name =
        context.LEADING() != null ? "ltrim" : context.TRAILING() != null ? "rtrim" : "trim";
    return new Call(name, all(context.value()), false);
  }

  @Override
  public Expression visitExtraction(SqlGrammarParser.ExtractionContext context) {
    return Expression.call("extract", Literal.of(context.WORD().getText()), visit(context.value()));
  }

  @Override
  public Expression visitSlicing(SqlGrammarParser.SlicingContext context) {
    return new Call("substring", all(context.value()), false);
  }

  @Override
  public Expression visitFunction(SqlGrammarParser.FunctionContext context) {
    String name = Literals.name(context.identifier());
    List<Expression> arguments = new ArrayList<>(context.item().stream().map(this::item).toList());
    if (context.IGNORE() != null) {
      arguments.add(Literal.of(true));
    }
    return new Call(name, arguments, context.DISTINCT() != null);
  }

  @Override
  public Expression visitNested(SqlGrammarParser.NestedContext context) {
    Subquery.Use use = context.EXISTS() == null ? Subquery.Use.SCALAR : Subquery.Use.EXISTS;
    return new Subquery(use, List.of(), new Unplanned(context.query()));
  }

  @Override
  public Expression visitBracketed(SqlGrammarParser.BracketedContext context) {
    List<Expression> parts = context.item().stream().map(this::item).toList();
    return parts.size() == 1 ? parts.get(0) : new Call("struct", parts, false);
  }

  @Override
  public Expression visitStar(SqlGrammarParser.StarContext context) {
    return Expression.Star.ALL;
  }

  @Override
  public Expression visitColumn(SqlGrammarParser.ColumnContext context) {
    return Name.of(Literals.name(context.identifier()));
  }

  private Expression suffixed(Expression value, SqlGrammarParser.SuffixContext suffix) {
    if (suffix.type() != null) {
      return new Expression.Cast(value, new TypeReader(true).type(suffix.type()), false);
    } else if (suffix.expression() != null) {
      return new Expression.Extract(value, visit(suffix.expression()));
    } else if (!(value instanceof Name name)) {
      if (suffix.anyName() == null) {
        throw SqlText.syntaxError("Syntax error at or near '*': only a name can stand before it.");
      }
      return new Expression.Extract(value, Literal.of(Literals.name(suffix.anyName())));
    } else {
      return suffix.anyName() == null
          ? new Expression.Star(name.parts(), null)
          : new Name(
              Stream.concat(name.parts().stream(), Stream.of(Literals.name(suffix.anyName())))
                  .toList());
    }
  }

  private Expression tested(Expression value, SqlGrammarParser.TestContext test) {
    if (test.query() != null) {
      return new Subquery(Subquery.Use.IN, List.of(value), new Unplanned(test.query()));
    } else if (test.TRUE() != null || test.FALSE() != null) {
      return Expression.call("<=>", value, Literal.of(test.TRUE() != null));
    }
    List<Expression> arguments = new ArrayList<>(List.of(value));
    arguments.addAll(all(test.value()));
    arguments.addAll(all(test.expression()));
    if (test.STRING() != null) {
      arguments.add(Literal.of(Literals.text(test.STRING().getText())));
    }
    String name = test.DISTINCT() != null ? "<=>" : test.word.getText();
    return new Call(name.equalsIgnoreCase("regexp") ? "rlike" : name, arguments, false);
  }

  private static Expression chain(String connective, List<Expression> parts) {
    return parts.stream()
        .reduce((left, right) -> Expression.call(connective, left, right))
        .orElseThrow();
  }

  /** Applies the waiting operators that bind at least this strongly. */
  private static void reduce(Deque<Expression> operands, Deque<String> signs, int strength) {
    while (!signs.isEmpty() && strength(signs.element()) >= strength) {
      Expression right = operands.pop();
      String sign = signs.pop();
      String name =
          switch (sign) {
            case "==" -> "=";
            case "<>" -> "!=";
            case "||" -> "concat";
            default -> sign;
          };
      operands.push(Expression.call(name, operands.pop(), right));
    }
  }

  private static int strength(String sign) {
    return switch (sign) {
      case "*", "/", "%", "div" -> 6;
      case "+", "-", "||" -> 5;
      case "&" -> 4;
      case "^" -> 3;
      case "|" -> 2;
      default -> 1;
    };
  }
}
