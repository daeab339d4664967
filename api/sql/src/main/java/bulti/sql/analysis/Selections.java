package bulti.sql.analysis;

import bulti.sql.error.SqlException;
import bulti.sql.expression.Expression;
import bulti.sql.expression.Expression.Alias;
import bulti.sql.expression.Expression.Star;
import bulti.sql.plan.LogicalPlan;
import bulti.sql.plan.LogicalPlan.Aggregate;
import bulti.sql.plan.LogicalPlan.Generate;
import bulti.sql.plan.LogicalPlan.Project;
import bulti.sql.plan.Named;
import bulti.sql.term.Operation;
import bulti.sql.term.Term;
import bulti.sql.term.Term.Attribute;
import bulti.sql.term.Terms;
import bulti.sql.type.SqlField;
import bulti.sql.type.SqlStruct;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Builds the steps that a select list stands for: aggregation, generators and projection. */
public final class Selections {
  private final LogicalPlan input;
  private final Resolver resolver;
  private final List<Named> items = new ArrayList<>();

  /** The names that the user gave to the generators among the items, by the items' ids. */
  private final Map<Long, List<String>> generatedNames = new HashMap<>();

  public Selections(Catalog catalog, LogicalPlan input) {
    this.input = input;
    this.resolver = new Resolver(catalog, input, false);
  }

  public Selections addAll(List<Expression> expressions) {
    expressions.forEach(this::add);
    return this;
  }

  void add(Named item) {
    items.add(item);
  }

  void add(Expression expression) {
    if (expression instanceof Star star) {
      items.addAll(resolver.expand(star));
    } else if (expression instanceof Alias alias) {
      resolver.define(addAs(alias));
    } else {
      Term term = resolver.resolve(expression);
      items.add(
          term instanceof Attribute column
              ? Named.kept(column)
              : Named.as(nameOf(expression, term), term));
    }
  }

  /** A field, and the cast of a column, keep their names. All else is called as it is spelled. */
  private static String nameOf(Expression expression, Term term) {
    if (expression instanceof Expression.Cast cast) {
      String inner = cast.child() instanceof Alias ? Resolver.ownName(cast.child()) : null;
      return term.children().get(0) instanceof Attribute column
          ? column.name()
          : Objects.requireNonNullElse(inner, term.text());
    }
    return expression instanceof Expression.Name name && name.parts().size() > 1
        ? name.parts().get(name.parts().size() - 1)
        : term.text();
  }

  /** Adds a named item, which the later ones cannot refer to. */
  Named addAs(Alias alias) {
    Expression child = alias.child();
    while (child instanceof Alias inner) {
      child = inner.child();
    }
    Term term = resolver.resolve(child);
    String name = alias.names().get(0);
    Named item =
        alias.metadata() == null ? Named.as(name, term) : Named.as(name, term, alias.metadata());
    if (term.is(Operation.Generator.class)) {
      generatedNames.put(item.column().id(), alias.names());
    } else if (alias.names().size() > 1) {
      throw SqlException.analysis(
          "MULTI_ALIAS_WITHOUT_GENERATOR", term.text() + " is one column, and takes one name.");
    }
    items.add(item);
    return item;
  }

  /** The items over each row, or over all rows as one group if any item is an aggregate. */
  public LogicalPlan select() {
    if (items.stream().anyMatch(item -> Terms.has(item.term(), Operation.Fold.class))) {
      return grouped(List.of());
    }
    return project(Uncovering.of(input, Named.terms(items)));
  }

  /** As GROUP BY ALL: the items that are neither aggregates nor constants make the groups. */
  public LogicalPlan groupedByItems() {
    return grouped(
        Named.terms(items).stream()
            .filter(term -> !Terms.has(term, Operation.Fold.class) && !Terms.isFoldable(term))
            .toList());
  }

  /** The groups' own columns, and then the aggregates. */
  public LogicalPlan aggregate(List<Expression> groups, List<Expression> aggregates) {
    List<Term> keys = Named.terms(addAll(groups).items);
    return addAll(aggregates).grouped(keys);
  }

  /** As GROUP BY, in which a number is an item's position, and a name may be an item's. */
  public LogicalPlan groupBy(List<Expression> groups) {
    List<Term> keys = new ArrayList<>();
    for (Expression group : groups) {
      int position = RowSteps.position(group, items.size(), "GROUP_BY_POS_OUT_OF_RANGE");
      keys.add(position < 0 ? resolver.resolve(group) : items.get(position).term());
    }
    return grouped(keys);
  }

  /** Adds a generator's columns to the input's, as LATERAL VIEW does. */
  public LogicalPlan lateral(Expression generator, String table, List<String> names) {
    Term term = resolver.resolve(generator);
    if (!term.is(Operation.Generator.class)) {
      throw SqlException.analysis(
          "UNSUPPORTED_GENERATOR.NOT_GENERATOR", term.text() + " makes no rows.");
    }
    Uncovering widened = Uncovering.of(input, List.of(term));
    List<Attribute> made = made(term, names.isEmpty() ? null : names, table);
    return new Generate(widened.plan(), (Term.Apply) term, made);
  }

  private LogicalPlan grouped(List<Term> keys) {
    List<Named> groups = new ArrayList<>();
    for (Term key : keys) {
      RowSteps.requirePlain(key, "GROUP_BY_AGGREGATE", "a group's key");
      if (!key.type().isOrderable()) {
        throw SqlException.unsupported("Grouping by " + key.text() + ", which holds a map,");
      }
      groups.add(
          Terms.bare(key) instanceof Attribute column
              ? Named.kept(column)
              : Named.as(key.text(), key));
    }
    LogicalPlan widened = Uncovering.of(input, keys).plan();
    return project(Uncovering.over(new Aggregate(widened, groups, List.of()), Named.terms(items)));
  }

  private LogicalPlan project(Uncovering source) {
    LogicalPlan plan = source.plan();
    List<Named> columns = new ArrayList<>();
    for (int i = 0; i < items.size(); i++) {
      Term term = source.terms().get(i);
      Attribute column = items.get(i).column();
      if (term.is(Operation.Generator.class)) {
        List<Attribute> made = made(term, generatedNames.get(column.id()), null);
        plan = new Generate(plan, (Term.Apply) term, made);
        columns.addAll(Named.kept(made));
      } else {
        columns.add(new Named(column, term));
      }
    }
    return new Project(plan, columns);
  }

  private static List<Attribute> made(
      Term generator, @Nullable List<String> given, @Nullable String table) {
    SqlStruct fields = (SqlStruct) generator.type();
    List<String> names = given == null ? fields.names() : given;
    if (names.size() != fields.size()) {
      throw SqlException.analysis(
          "UDTF_ALIAS_NUMBER_MISMATCH",
          "%s makes the columns %s, so it cannot take the names %s."
              .formatted(generator.text(), fields.names(), names));
    }
    List<Attribute> columns = new ArrayList<>();
    for (SqlField field : fields.fields()) {
      SqlField named = new SqlField(names.get(columns.size()), field.type(), field.nullable());
      columns.add(Attribute.fresh(named).qualified(table));
    }
    return columns;
  }
}
