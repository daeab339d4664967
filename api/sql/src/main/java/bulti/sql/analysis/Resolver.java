package bulti.sql.analysis;

import bulti.sql.error.SqlException;
import bulti.sql.expression.Expression;
import bulti.sql.expression.Expression.Alias;
import bulti.sql.expression.Expression.Bound;
import bulti.sql.expression.Expression.Call;
import bulti.sql.expression.Expression.Case;
import bulti.sql.expression.Expression.Cast;
import bulti.sql.expression.Expression.Extract;
import bulti.sql.expression.Expression.Literal;
import bulti.sql.expression.Expression.Name;
import bulti.sql.expression.Expression.Star;
import bulti.sql.expression.Expression.Subquery;
import bulti.sql.expression.Expression.UserCall;
import bulti.sql.expression.UserFunction;
import bulti.sql.function.BuiltIns;
import bulti.sql.function.Coercion;
import bulti.sql.function.Intervals;
import bulti.sql.function.NestedValues;
import bulti.sql.function.UserCalls;
import bulti.sql.plan.LogicalPlan;
import bulti.sql.plan.Named;
import bulti.sql.setting.SqlOptions;
import bulti.sql.term.Operation;
import bulti.sql.term.Term;
import bulti.sql.term.Terms;
import bulti.sql.type.Primitive;
import bulti.sql.type.SqlField;
import bulti.sql.type.SqlStruct;
import bulti.sql.type.SqlType;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Makes terms of the expressions over one plan. */
final class Resolver {
  private static final int DEEPEST = 500;

  private final Catalog catalog;
  private final SqlOptions options;
  private final List<Named> aliases = new ArrayList<>();
  private Scope scope;
  private int depth;

  /** See {@link Scope} for {@code deep}. */
  Resolver(Catalog catalog, LogicalPlan plan, boolean deep) {
    this.catalog = catalog;
    this.options = catalog.options();
    this.scope = new Scope(plan, deep, List.of(), options);
  }

  Scope scope() {
    return scope;
  }

  void prefer(List<Term.Attribute> columns) {
    scope = scope.preferring(columns);
  }

  /** Lets later expressions use a name that a select list gave, where no column has it. */
  void define(Named alias) {
    aliases.add(alias);
  }

  /** The name of a column, or of a field of one, that is used as it is. */
  static @Nullable String ownName(Expression expression) {
    if (expression instanceof Name name) {
      return name.parts().get(name.parts().size() - 1);
    } else if (expression instanceof Alias alias) {
      return alias.names().get(0);
    }
    return expression instanceof Bound bound ? bound.name() : null;
  }

  /** A column for each one that a star stands for. */
  List<Named> expand(Star star) {
    if (star.columns() != null) {
      return star.columns().stream().map(each -> Named.kept(scope.find((Bound) each))).toList();
    } else if (star.qualifier().isEmpty()) {
      return Named.kept(scope.plan().output());
    }
    List<Term.Attribute> columns =
        star.qualifier().size() == 1 ? scope.columnsOf(star.qualifier().get(0)) : List.of();
    if (!columns.isEmpty()) {
      return Named.kept(columns);
    }
    Term whole = scope.find(new Name(star.qualifier()));
    if (whole == null || !(whole.type() instanceof SqlStruct struct)) {
      throw SqlException.analysis(
          "CANNOT_RESOLVE_STAR_EXPAND",
          star + " names no table or struct among " + scope.plan().schema().names() + ".");
    }
    List<Named> fields = new ArrayList<>();
    for (SqlField field : struct.fields()) {
      Term part = NestedValues.field(whole, fields.size(), field.name(), options);
      fields.add(Named.as(field.name(), part, field.metadata()));
    }
    return fields;
  }

  Term resolve(Expression expression) {
    if (++depth > DEEPEST) {
      throw SqlException.analysis(
          "EXPRESSION_TOO_DEEP",
          "An expression is nested more than " + DEEPEST + " deep. Compute it in several steps.");
    }
    Term term = dispatch(expression);
    if (--depth > 0 && term.is(Operation.Generator.class)) {
      throw SqlException.analysis(
          "UNSUPPORTED_GENERATOR.NESTED_IN_EXPRESSIONS",
          term.text() + " makes rows, so it cannot be inside an expression. Select it by itself.");
    }
    return term;
  }

  private Term dispatch(Expression expression) {
    if (expression instanceof Literal literal) {
      return BuiltIns.constant(literal.value(), literal.type(), options);
    } else if (expression instanceof Name name) {
      return named(name);
    } else if (expression instanceof Bound column) {
      return scope.find(column);
    } else if (expression instanceof Call call) {
      return called(call);
    } else if (expression instanceof UserCall call) {
      return UserCalls.of(call.function(), Named.terms(arguments(call.arguments())), options);
    } else if (expression instanceof Cast cast) {
      return Coercion.explicit(resolve(cast.child()), cast.type(), cast.orNull(), options);
    } else if (expression instanceof Case choice) {
      return chosen(choice);
    } else if (expression instanceof Extract extract) {
      return NestedValues.extract(resolve(extract.child()), resolve(extract.key()), options);
    } else if (expression instanceof Alias alias) {
      Term term = resolve(alias.child());
      return term.written(term.text() + " AS " + alias.names().get(0));
    } else if (expression instanceof Subquery subquery) {
      return nested(subquery);
    }
    throw SqlException.analysis(
        expression instanceof Star
            ? "INVALID_USAGE_OF_STAR_OR_REGEX"
            : "UNSUPPORTED_EXPR_FOR_OPERATOR",
        expression + " cannot stand where a single value is needed.");
  }

  private Term named(Name name) {
    Term found = scope.find(name);
    if (found != null) {
      return found;
    }
    String first = name.parts().get(0);
    List<Named> defined =
        aliases.stream().filter(each -> options.isSameName(each.column().name(), first)).toList();
    if (name.parts().size() == 1 && defined.size() == 1) {
      return defined.get(0).term().written("lateralAliasReference(" + first + ")");
    } else if (name.parts().size() == 1 && first.matches("(?i)current_(date|timestamp)")) {
      return BuiltIns.call(first, options);
    }
    throw scope.unresolved(name);
  }

  private Term called(Call call) {
    String name = call.name().toLowerCase(Locale.ROOT);
    List<Expression> given = call.arguments();
    UserFunction registered = catalog.function(name);
    if (registered != null) {
      return dispatch(new UserCall(registered, given));
    }
    Term special =
        switch (name) {
          case "and", "or" -> BuiltIns.call(name, chained(call), false, options);
          case "struct" -> struct(arguments(given));
          case "+", "-" -> given.size() == 2 ? shifted(name, given.get(0), given.get(1)) : null;
          case "=", "<=>" ->
              given.size() == 2 ? acrossSelfJoin(name, given.get(0), given.get(1)) : null;
          case "interval" ->
              throw SqlException.unsupported(
                  "An INTERVAL that is not added to a date or timestamp");
          default -> null;
        };
    if (special != null) {
      return special;
    } else if (name.equals("count") && !call.distinct() && given.equals(List.of(Star.ALL))) {
      return dispatch(Expression.call(name, Literal.of(1)));
    }
    Scope outer = scope;
    if (scope.deep() && BuiltIns.isAggregate(name, options)) {
      LogicalPlan.Aggregate below = Scope.aggregateBelow(scope.plan());
      scope = below == null ? scope : new Scope(below.child(), false, List.of(), options);
    }
    List<Term> arguments = Named.terms(arguments(given));
    scope = outer;
    return BuiltIns.call(call.name(), arguments, call.distinct(), options);
  }

  /** Each argument with the name that it would have as a field. */
  private List<Named> arguments(List<Expression> given) {
    List<Named> arguments = new ArrayList<>();
    for (Expression each : given) {
      if (each instanceof Star star) {
        arguments.addAll(expand(star));
        continue;
      }
      String name =
          each instanceof Extract extract
                  && extract.key() instanceof Literal key
                  && key.value() instanceof String field
              ? field
              : ownName(each);
      arguments.add(Named.as(name == null ? "col" + (arguments.size() + 1) : name, resolve(each)));
    }
    return arguments;
  }

  private Term struct(List<Named> fields) {
    return NestedValues.struct(
        fields.stream().map(each -> each.column().name()).toList(), Named.terms(fields), options);
  }

  /** Programs fold thousands of conditions into one, so a chain of them counts as one level. */
  private List<Term> chained(Call chain) {
    Deque<Expression> operands = new ArrayDeque<>();
    Expression rest = chain;
    while (rest instanceof Call link
        && link.name().equals(chain.name())
        && link.arguments().size() == 2) {
      operands.addFirst(link.arguments().get(1));
      rest = link.arguments().get(0);
    }
    if (operands.isEmpty()) {
      return Named.terms(arguments(chain.arguments()));
    }
    operands.addFirst(rest);
    return operands.stream().map(this::resolve).toList();
  }

  private @Nullable Term shifted(String sign, Expression left, Expression right) {
    if (right instanceof Call interval && interval.name().equals("interval")) {
      long amount = (Long) Objects.requireNonNull(((Literal) interval.arguments().get(0)).value());
      String unit = String.valueOf(((Literal) interval.arguments().get(1)).value());
      return Intervals.shifted(resolve(left), sign.equals("+") ? 1 : -1, amount, unit, options);
    }
    return sign.equals("+") && left instanceof Call interval && interval.name().equals("interval")
        ? shifted(sign, right, left)
        : null;
  }

  /** In a join's condition, a column that is compared with itself means its two sides. */
  private @Nullable Term acrossSelfJoin(String sign, Expression left, Expression right) {
    if (scope.plan() instanceof LogicalPlan.Join join
        && left instanceof Bound one
        && right instanceof Bound other
        && one.id() == other.id()
        && join.right() instanceof LogicalPlan.Project renewal
        && renewal.role() == LogicalPlan.Project.Role.RENEWAL) {
      Term first = Scope.withId(one.id(), join.left().output());
      Term second =
          renewal.columns().stream()
              .filter(each -> !each.isKept() && Terms.references(each.term()).contains(one.id()))
              .map(Named::column)
              .findFirst()
              .orElse(null);
      return first == null || second == null ? null : BuiltIns.call(sign, options, first, second);
    }
    return null;
  }

  private Term chosen(Case choice) {
    List<Term> parts = new ArrayList<>();
    for (int i = 0; i < choice.conditions().size(); i++) {
      parts.add(resolve(choice.conditions().get(i)));
      parts.add(resolve(choice.results().get(i)));
    }
    if (choice.otherwise() != null) {
      parts.add(resolve(choice.otherwise()));
    }
    return BuiltIns.call("case", parts, false, options);
  }

  private Term nested(Subquery subquery) {
    LogicalPlan plan = uncorrelated(subquery.query());
    List<Term> operands = subquery.operands().stream().map(this::resolve).toList();
    if (subquery.use() == Subquery.Use.EXISTS) {
      return question(subquery, plan, operands, Primitive.BOOLEAN, false, "exists()");
    } else if (operands.size() > 1) {
      throw SqlException.unsupported("IN with a subquery of several columns");
    } else if (plan.output().size() != 1) {
      throw SqlException.analysis(
          operands.isEmpty()
              ? "INVALID_SUBQUERY_EXPRESSION.SCALAR_SUBQUERY_RETURN_MORE_THAN_ONE_OUTPUT_COLUMN"
              : "DATATYPE_MISMATCH.IN_SUBQUERY_LENGTH_MISMATCH",
          "The subquery must give one column, not " + plan.schema().names() + ".");
    }
    Term.Attribute column = plan.output().get(0);
    if (operands.isEmpty()) {
      return question(subquery, plan, operands, column.type(), true, "scalarsubquery()");
    }
    Term sample = BuiltIns.call("in", options, operands.get(0), column);
    Named listed = Named.as(column.name(), sample.children().get(1));
    return question(
        subquery,
        new LogicalPlan.Project(plan, List.of(listed)),
        sample.children().subList(0, 1),
        Primitive.BOOLEAN,
        sample.nullable(),
        "(" + operands.get(0).text() + " IN (listquery()))");
  }

  private LogicalPlan uncorrelated(Expression.Query query) {
    try {
      return catalog.plan(query);
    } catch (SqlException e) {
      if (!e.condition().startsWith("UNRESOLVED_COLUMN")) {
        throw e;
      }
      throw SqlException.analysis(
          e.condition(),
          e.sentence()
              + " Bulti has no correlated subqueries, which see the outer query's columns.");
    }
  }

  private static Term question(
      Subquery subquery,
      LogicalPlan plan,
      List<Term> operands,
      SqlType type,
      boolean nullable,
      String text) {
    Operation operation = new Operation.Nested(subquery.use(), plan, new Object());
    return new Term.Apply(operation, operands, type, nullable, text);
  }
}
