package bulti.sql.expression;

import bulti.sql.error.SqlException;
import bulti.sql.type.Primitive;
import bulti.sql.type.SqlDecimal;
import bulti.sql.type.SqlField;
import bulti.sql.type.SqlType;
import bulti.sql.value.ValueText;
import java.math.BigDecimal;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** An expression as a program or SQL text wrote it. Operators are calls by their symbols. */
public sealed interface Expression {
  /** A constant, as one of the engine's own values. */
  record Literal(@Nullable Object value, SqlType type) implements Expression {
    public static final Literal NULL = new Literal(null, Primitive.NULL);

    public static Literal of(int value) {
      return new Literal(value, Primitive.INTEGER);
    }

    public static Literal of(boolean value) {
      return new Literal(value, Primitive.BOOLEAN);
    }

    public static Literal of(String value) {
      return new Literal(value, Primitive.STRING);
    }

    public static Literal of(BigDecimal value) {
      SqlDecimal type = SqlDecimal.of(value);
      return new Literal(value.setScale(type.scale()), type);
    }

    @Override
    public String toString() {
      return ValueText.literal(value, type, ZoneId.systemDefault());
    }
  }

  /** A column, perhaps behind a table's name, and perhaps followed by the names of fields. */
  record Name(List<String> parts) implements Expression {
    public static Name of(String name) {
      return new Name(List.of(name));
    }

    @Override
    public String toString() {
      return parts.stream()
          .map(part -> part.contains(".") ? SqlField.quoted(part) : part)
          .collect(Collectors.joining("."));
    }
  }

  /**
   * A column that was taken from a relation.
   *
   * @param owner that relation's plan, which tells the sides of a self-join apart
   */
  record Bound(long id, String name, Query owner) implements Expression {
    @Override
    public String toString() {
      return name;
    }
  }

  /**
   * All columns, or all of the table or the struct that the qualifier names.
   *
   * @param columns those of one relation, if it was taken from that
   */
  record Star(List<String> qualifier, @Nullable List<Expression> columns) implements Expression {
    public static final Star ALL = new Star(List.of(), null);

    @Override
    public String toString() {
      return qualifier.isEmpty() ? "*" : new Name(qualifier) + ".*";
    }
  }

  /** An operator, a built-in function or a registered one. */
  record Call(String name, List<Expression> arguments, boolean distinct) implements Expression {
    @Override
    public String toString() {
      return name + "(" + (distinct ? "DISTINCT " : "") + joined(arguments) + ")";
    }
  }

  record UserCall(UserFunction function, List<Expression> arguments) implements Expression {
    @Override
    public String toString() {
      return Objects.requireNonNullElse(function.name(), "UDF") + "(" + joined(arguments) + ")";
    }
  }

  /**
   * An expression with a name of the user's.
   *
   * @param names several for a generator of several columns
   * @param metadata null to keep that of a column
   */
  record Alias(Expression child, List<String> names, @Nullable String metadata)
      implements Expression {
    public Alias(Expression child, String name) {
      this(child, List.of(name), null);
    }

    @Override
    public String toString() {
      return child + " AS " + String.join(", ", names);
    }
  }

  /**
   * A change of type.
   *
   * @param orNull whether a value that cannot be cast becomes null
   */
  record Cast(Expression child, SqlType type, boolean orNull) implements Expression {
    @Override
    public String toString() {
      return (orNull ? "TRY_CAST(" : "CAST(") + child + " AS " + type.sql() + ")";
    }
  }

  /** The result beside the first condition that holds. */
  record Case(List<Expression> conditions, List<Expression> results, @Nullable Expression otherwise)
      implements Expression {
    @Override
    public String toString() {
      StringBuilder text = new StringBuilder("CASE");
      for (int i = 0; i < conditions.size(); i++) {
        text.append(" WHEN ").append(conditions.get(i)).append(" THEN ").append(results.get(i));
      }
      return text + (otherwise == null ? "" : " ELSE " + otherwise) + " END";
    }
  }

  /** A struct's field, an array's element or a map's value. */
  record Extract(Expression child, Expression key) implements Expression {
    @Override
    public String toString() {
      return child + "[" + key + "]";
    }
  }

  record SortOrder(Expression child, boolean ascending, boolean nullsFirst) implements Expression {
    @Override
    public String toString() {
      return child + (ascending ? " ASC" : " DESC") + (nullsFirst ? " NULLS FIRST" : " NULLS LAST");
    }
  }

  /**
   * A query inside an expression.
   *
   * @param operands what {@link Use#IN} looks for
   */
  record Subquery(Use use, List<Expression> operands, Query query) implements Expression {
    /** What is asked of the query's rows. */
    public enum Use {
      SCALAR,
      EXISTS,
      IN
    }

    @Override
    public String toString() {
      return use == Use.IN ? joined(operands) + " IN (subquery)" : "subquery";
    }
  }

  /** Something that has rows: parsed text, or a resolved plan. */
  interface Query {}

  static Call call(String name, Expression... arguments) {
    return new Call(name, List.of(arguments), false);
  }

  /** Reads a column's name, in which dots divide the parts except between backticks. */
  static Expression column(String text) {
    if (text.equals("*")) {
      return Star.ALL;
    }
    return text.endsWith(".*")
        ? new Star(parts(text.substring(0, text.length() - 2)), null)
        : new Name(parts(text));
  }

  private static List<String> parts(String text) {
    Matcher part = Pattern.compile("\\G(?:`((?:[^`]|``)*+)`|([^`.]+))(\\.|\\z)").matcher(text);
    List<String> parts = new ArrayList<>();
    while (part.find()) {
      parts.add(part.group(1) == null ? part.group(2) : part.group(1).replace("``", "`"));
      if (part.group(3).isEmpty()) {
        return parts;
      }
    }
    if (text.isEmpty()) {
      return List.of("");
    }
    throw SqlException.analysis(
        "INVALID_ATTRIBUTE_NAME_SYNTAX",
        text + " is not a column's name. Put a name that holds dots between backticks.");
  }

  private static String joined(List<Expression> expressions) {
    return expressions.stream().map(String::valueOf).collect(Collectors.joining(", "));
  }
}
