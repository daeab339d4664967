package bulti.sql.analysis;

import bulti.sql.error.SqlException;
import bulti.sql.expression.Expression;
import bulti.sql.expression.Expression.Alias;
import bulti.sql.expression.Expression.Bound;
import bulti.sql.expression.Expression.Literal;
import bulti.sql.expression.Expression.Name;
import bulti.sql.expression.Expression.Star;
import bulti.sql.function.BuiltIns;
import bulti.sql.function.Coercion;
import bulti.sql.plan.LogicalPlan;
import bulti.sql.plan.LogicalPlan.Project;
import bulti.sql.plan.Named;
import bulti.sql.setting.SqlOptions;
import bulti.sql.term.Operation;
import bulti.sql.term.RowEvaluator;
import bulti.sql.term.Term;
import bulti.sql.term.Term.Attribute;
import bulti.sql.term.Terms;
import bulti.sql.type.Primitive;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Builds the steps that add, drop, rename or fill some columns, and keep the others. */
public record ColumnSteps(Catalog catalog, LogicalPlan input) {
  /** The column with this name, tied to the input so that it can be found after a join. */
  public Expression column(String text) {
    Resolver resolver = resolver();
    Expression parsed = Expression.column(text);
    if (parsed instanceof Star star) {
      List<Named> columns = resolver.expand(star);
      return columns.stream().allMatch(Named::isKept)
          ? new Star(star.qualifier(), Named.columns(columns).stream().map(this::bound).toList())
          : star;
    }
    List<String> parts = ((Name) parsed).parts();
    Term term = resolver.resolve(parsed);
    int fields = 0;
    while (!(term instanceof Attribute)) {
      if (term.children().isEmpty()) {
        throw resolver.scope().unresolved((Name) parsed);
      }
      fields += term.isCallOf("cast") ? 0 : 1;
      term = term.children().get(0);
    }
    Expression column = bound((Attribute) term);
    for (String field : parts.subList(parts.size() - fields, parts.size())) {
      column = new Expression.Extract(column, Literal.of(field));
    }
    return fields == 0 ? column : new Alias(column, parts.get(parts.size() - 1));
  }

  public List<Expression> columns() {
    return input.output().stream().map(this::bound).toList();
  }

  /** Replaces the columns that have these names, and appends the others. */
  public LogicalPlan with(List<String> names, List<Expression> values) {
    Selections selection = new Selections(catalog, input);
    List<Alias> given = new ArrayList<>();
    for (String name : names) {
      if (given.stream().anyMatch(each -> isSame(each.names().get(0), name))) {
        throw SqlException.analysis(
            "COLUMN_ALREADY_EXISTS", "The column `" + name + "` is given twice.");
      }
      Expression value = values.get(given.size());
      given.add(
          new Alias(value, List.of(name), value instanceof Alias alias ? alias.metadata() : null));
    }
    for (Attribute column : input.output()) {
      given.stream()
          .filter(each -> isSame(each.names().get(0), column.name()))
          .findFirst()
          .ifPresentOrElse(selection::addAs, () -> selection.add(Named.kept(column)));
    }
    given.stream()
        .filter(each -> resolver().scope().named(each.names().get(0), input.output()).isEmpty())
        .forEach(selection::add);
    return selection.select();
  }

  public LogicalPlan renamed(String old, String name) {
    return changed(
        column -> isSame(column.name(), old) ? Named.as(name, column) : Named.kept(column));
  }

  public LogicalPlan renamed(List<String> names) {
    List<Attribute> columns = input.output();
    if (names.size() != columns.size()) {
      throw SqlException.analysis(
          "ASSIGNMENT_ARITY_MISMATCH",
          "The columns %s cannot take the names %s: their numbers differ."
              .formatted(input.schema().names(), names));
    }
    return new Project(
        input,
        IntStream.range(0, names.size())
            .mapToObj(i -> Named.as(names.get(i), columns.get(i)))
            .toList());
  }

  public LogicalPlan aliased(String table) {
    List<Named> columns =
        input.output().stream().map(column -> new Named(column.qualified(table), column)).toList();
    return new Project(input, columns, Project.Role.ALIAS);
  }

  /** Without these columns. Anything that is no column is passed over. */
  public LogicalPlan without(List<Expression> unwanted) {
    Scope scope = resolver().scope();
    Set<Long> ids = new HashSet<>();
    for (Expression each : unwanted) {
      if (each instanceof Name name && name.parts().size() == 1) {
        ids.addAll(Terms.ids(scope.named(name.parts().get(0), input.output())));
      } else if (each instanceof Name name && name.parts().size() == 2) {
        ids.addAll(
            Terms.ids(
                scope.named(
                    name.parts().get(1), scope.qualified(name.parts().get(0), input.output()))));
      } else if (each instanceof Bound bound) {
        ids.add(ColumnTrace.idIn(input, bound));
      }
    }
    return new Project(
        input,
        Named.kept(input.output().stream().filter(each -> !ids.contains(each.id())).toList()));
  }

  /** The rows with at least so many values that are neither null nor NaN in these columns. */
  public LogicalPlan dropNulls(@Nullable Integer least, @Nullable List<String> names) {
    List<Term> columns = chosen(names);
    int needed = least == null ? columns.size() : least;
    Operation.Kernel enough =
        values ->
            row -> {
              int present = 0;
              for (RowEvaluator value : values) {
                present += isMissing(value.evaluate(row)) ? 0 : 1;
              }
              return present >= needed;
            };
    Operation operation = new Operation.Scalar("at least " + needed, enough);
    return new RowSteps(catalog, input)
        .filter(
            new Term.Apply(
                operation, columns, Primitive.BOOLEAN, false, "atleastnnonnulls(" + needed + ")"));
  }

  /** Fills those of the columns whose kind of type is the value's. */
  public LogicalPlan fillNulls(Literal value, @Nullable List<String> names) {
    Set<Long> ids = new HashSet<>();
    chosen(names).stream()
        .filter(Attribute.class::isInstance)
        .forEach(each -> Terms.addReferences(each, ids));
    return changed(
        column ->
            ids.contains(column.id())
                    && (value.type().isNumeric()
                        ? column.type().isNumeric()
                        : column.type().equals(value.type()))
                ? filled(column, value)
                : Named.kept(column));
  }

  public LogicalPlan fillNulls(Map<String, Literal> values) {
    Map<Long, Literal> byId = new HashMap<>();
    values.forEach(
        (name, value) -> {
          if (!(chosen(List.of(name)).get(0) instanceof Attribute column)) {
            throw SqlException.unsupported("Filling the nested field " + name);
          }
          byId.put(column.id(), value);
        });
    return changed(
        column -> {
          Literal value = byId.get(column.id());
          return value == null ? Named.kept(column) : filled(column, value);
        });
  }

  private Named filled(Attribute column, Literal value) {
    SqlOptions options = catalog.options();
    Term present =
        column.type().isFloating()
            ? BuiltIns.call(
                "nanvl", options, column, BuiltIns.constant(null, column.type(), options))
            : column;
    Term filler = Coercion.to(column.type(), resolver().resolve(value), options);
    return Named.as(column.name(), BuiltIns.call("coalesce", options, present, filler));
  }

  private static boolean isMissing(@Nullable Object value) {
    return value == null
        || (value instanceof Double wide && wide.isNaN())
        || (value instanceof Float narrow && narrow.isNaN());
  }

  private List<Term> chosen(@Nullable List<String> names) {
    return names == null
        ? List.copyOf(input.output())
        : names.stream().map(name -> resolver().resolve(Expression.column(name))).toList();
  }

  private LogicalPlan changed(Function<Attribute, Named> change) {
    return new Project(input, input.output().stream().map(change).toList());
  }

  private Expression bound(Attribute column) {
    return new Bound(column.id(), column.name(), input);
  }

  private Resolver resolver() {
    return new Resolver(catalog, input, false);
  }

  private boolean isSame(String one, String other) {
    return catalog.options().isSameName(one, other);
  }
}
