package bulti.api.sql;

import bulti.core.function.Rethrow;
import bulti.sql.error.SqlException;
import bulti.sql.expression.Expression;
import bulti.sql.expression.Expression.Case;
import bulti.sql.expression.Expression.Literal;
import bulti.sql.session.Relation;
import bulti.sql.type.SqlField;
import bulti.sql.type.SqlType;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.TypedColumn;
import org.jspecify.annotations.Nullable;
import scala.Symbol;
import scala.jdk.javaapi.CollectionConverters;

/** Builds the expressions behind columns, where that takes more than a line. */
public final class Columns {
  private Columns() {}

  /** A column's expression, or else a constant. */
  public static Expression of(@Nullable Object operand) {
    if (operand instanceof Column column) {
      return column.expression();
    }
    return operand instanceof Symbol symbol ? Expression.column(symbol.name()) : literal(operand);
  }

  public static Literal literal(@Nullable Object value) {
    if (value == null) {
      return Literal.NULL;
    } else if (value instanceof Character) {
      return Literal.of(value.toString());
    }
    BigDecimal decimal = ScalarMapping.decimal(value);
    return decimal != null ? Literal.of(decimal) : literal(value, mappingOf(value.getClass()));
  }

  public static Literal literal(@Nullable Object value, ValueMapping mapping) {
    try {
      return new Literal(mapping.writer("literal").call(value), mapping.type());
    } catch (Exception e) {
      throw Rethrow.unchecked(e);
    }
  }

  public static Expression when(Expression earlier, Expression condition, Expression result) {
    Case open = openCase(earlier, "when");
    return new Case(plus(open.conditions(), condition), plus(open.results(), result), null);
  }

  public static Expression otherwise(Expression earlier, Expression result) {
    Case open = openCase(earlier, "otherwise");
    return new Case(open.conditions(), open.results(), result);
  }

  /** An aggregate that is given by names, such as {@code max} of {@code age}. */
  public static Expression aggregate(Relation relation, String column, String function) {
    String name =
        switch (function.toLowerCase(Locale.ROOT)) {
          case "average", "mean" -> "avg";
          case "std" -> "stddev";
          case "size" -> "count";
          default -> function;
        };
    return Expression.call(name, column.equals("*") ? Literal.of(1) : relation.column(column));
  }

  /** The aggregates that a map names. As on Spark, they come in the order of its Scala copy. */
  public static List<Expression> aggregates(Relation relation, Map<String, String> functions) {
    List<Expression> aggregates = new ArrayList<>();
    CollectionConverters.asJava(
            scala.collection.immutable.Map.from(CollectionConverters.asScala(functions)))
        .forEach((column, function) -> aggregates.add(aggregate(relation, column, function)));
    return aggregates;
  }

  /** The function of each of these columns, or of all that hold numbers if none is named. */
  public static List<Expression> ofNumbers(Relation relation, String function, List<String> names) {
    List<Expression> all =
        names.isEmpty() ? relation.columns() : names.stream().map(relation::column).toList();
    List<SqlField> fields = relation.select(all).schema().fields();
    List<Expression> aggregates = new ArrayList<>();
    for (int i = 0; i < all.size(); i++) {
      SqlType type = fields.get(i).type();
      if (type.isNumeric()) {
        aggregates.add(Expression.call(function, all.get(i)));
      } else if (!names.isEmpty()) {
        throw SqlException.analysis(
            "DATATYPE_MISMATCH.UNEXPECTED_INPUT_TYPE",
            "%s needs a numeric column, and `%s` is %s."
                .formatted(function, names.get(i), type.sql()));
      }
    }
    return aggregates;
  }

  /** One typed column's values. A struct's fields become the columns. */
  public static <U> TypedRelation<U> select(Relation relation, TypedColumn<?, U> column) {
    Relation selected = relation.select(List.of(column.expression()));
    if (!MappedEncoder.of(column.encoder()).isOneColumn()) {
      selected = selected.toDF(List.of("value")).select(List.of(Expression.column("value.*")));
    }
    return TypedRelation.of(selected, column.encoder());
  }

  private static Case openCase(Expression earlier, String method) {
    if (earlier instanceof Case open && open.otherwise() == null) {
      return open;
    }
    throw new IllegalArgumentException(
        method
            + "() can only follow when(), and never otherwise(), but it follows "
            + earlier
            + ".");
  }

  private static List<Expression> plus(List<Expression> list, Expression last) {
    List<Expression> longer = new ArrayList<>(list);
    longer.add(last);
    return longer;
  }

  private static ValueMapping mappingOf(Class<?> type) {
    ValueMapping scalar = ScalarMapping.find(type);
    if (scalar != null) {
      return scalar;
    } else if (type.isArray()) {
      return new ArrayMapping(mappingOf(type.getComponentType()), true, type);
    }
    throw SqlException.runtime(
        "UNSUPPORTED_FEATURE.LITERAL_TYPE",
        "No constant is of " + type + ". For a collection, use typedLit or array.");
  }
}
