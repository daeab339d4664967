package bulti.sql.analysis;

import bulti.sql.error.SqlException;
import bulti.sql.expression.Expression;
import bulti.sql.function.BuiltIns;
import bulti.sql.function.NestedValues;
import bulti.sql.plan.LogicalPlan;
import bulti.sql.plan.LogicalPlan.Aggregate;
import bulti.sql.plan.LogicalPlan.Deduplicate;
import bulti.sql.plan.LogicalPlan.Join;
import bulti.sql.plan.LogicalPlan.Project;
import bulti.sql.plan.LogicalPlan.Step;
import bulti.sql.setting.SqlOptions;
import bulti.sql.term.Term;
import bulti.sql.term.Term.Attribute;
import bulti.sql.term.Terms;
import bulti.sql.type.Primitive;
import bulti.sql.type.SqlField;
import bulti.sql.value.EditDistance;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The columns that an expression over a plan may name: its output, and behind that, columns that
 * earlier steps dropped. {@link Uncovering} brings those back.
 *
 * @param deep whether any dropped column counts, as for a filter or a sort, or only a join's keys
 * @param preferred columns that come before all others
 */
record Scope(LogicalPlan plan, boolean deep, List<Attribute> preferred, SqlOptions options) {
  private static final int SUGGESTIONS = 5;

  Scope preferring(List<Attribute> columns) {
    return new Scope(plan, deep, columns, options);
  }

  /** The column, or the field of one, that the name stands for. */
  @Nullable Term find(Expression.Name name) {
    Term found = find(name.parts(), preferred);
    found = found != null ? found : find(name.parts(), plan.output());
    if (found == null) {
      for (List<Attribute> layer : dropped(plan, deep)) {
        found = found != null ? found : find(name.parts(), layer);
      }
    }
    return found;
  }

  Attribute find(Expression.Bound column) {
    Attribute found = findOrNull(column);
    if (found == null) {
      boolean namesake = !named(column.name(), plan.output()).isEmpty();
      throw SqlException.analysis(
          "MISSING_ATTRIBUTES.RESOLVED_ATTRIBUTE_"
              + (namesake ? "APPEAR_IN_OPERATION" : "MISSING_FROM_INPUT"),
          "The column `%s` is of another Dataset, and not among %s. Name it with col()."
              .formatted(column.name(), plan.schema().names()));
    }
    return found;
  }

  @Nullable Attribute findOrNull(Expression.Bound column) {
    long id = ColumnTrace.idIn(plan, column);
    Attribute found = withId(id, plan.output());
    if (found == null) {
      found = withId(id, dropped(plan, deep).stream().flatMap(List::stream).toList());
    }
    return found == null ? null : renamed(found, column.name());
  }

  List<Attribute> named(String name, List<Attribute> columns) {
    return columns.stream().filter(each -> options.isSameName(each.name(), name)).toList();
  }

  List<Attribute> qualified(String table, List<Attribute> columns) {
    return columns.stream()
        .filter(each -> each.qualifier() != null && options.isSameName(each.qualifier(), table))
        .toList();
  }

  /** All columns of a table. Keys that a join has merged come first, in the join's order. */
  List<Attribute> columnsOf(String table) {
    List<Attribute> shown = qualified(table, plan.output());
    Set<Long> ids = Terms.ids(shown);
    List<Attribute> columns = new ArrayList<>();
    for (List<Attribute> layer : dropped(plan, false)) {
      qualified(table, layer).stream().filter(each -> ids.add(each.id())).forEach(columns::add);
    }
    List<String> names = plan.schema().names();
    columns.sort(Comparator.comparingInt(key -> names.indexOf(key.name())));
    columns.addAll(shown);
    return columns;
  }

  SqlException unresolved(Expression.Name name) {
    String sought = String.join(".", name.parts()).toLowerCase(Locale.ROOT);
    Function<Attribute, List<String>> spelling =
        column ->
            column.qualifier() == null || name.parts().size() == 1
                ? List.of(column.name())
                : List.of(column.qualifier(), column.name());
    String nearest =
        plan.output().stream()
            .map(spelling)
            .distinct()
            .sorted(
                Comparator.comparingInt(
                    parts ->
                        EditDistance.between(
                            sought, String.join(".", parts).toLowerCase(Locale.ROOT))))
            .limit(SUGGESTIONS)
            .map(Scope::quoted)
            .collect(Collectors.joining(", "));
    return SqlException.analysis(
        "UNRESOLVED_COLUMN." + (nearest.isEmpty() ? "WITHOUT_SUGGESTION" : "WITH_SUGGESTION"),
        "The column "
            + quoted(name.parts())
            + " cannot be resolved."
            + (nearest.isEmpty() ? "" : " The nearest are " + nearest + "."));
  }

  /** The columns that each step below the plan gave, nearest first, as far as they can be seen. */
  static List<List<Attribute>> dropped(LogicalPlan plan, boolean deep) {
    List<List<Attribute>> layers = new ArrayList<>();
    LogicalPlan current = plan;
    while (current instanceof Step step && isSeenThrough(step, deep)) {
      current = step.child();
      if (step instanceof Project || step instanceof Aggregate) {
        layers.add(current.output());
      }
      if (step instanceof Aggregate) {
        layers.addAll(dropped(current, false));
        return layers;
      }
    }
    if (current instanceof Join join) {
      dropped(join.left(), false)
          .forEach(each -> layers.add(Join.padded(each, join.type().padsLeft())));
      if (!join.type().givesOnlyLeft()) {
        dropped(join.right(), false)
            .forEach(each -> layers.add(Join.padded(each, join.type().padsRight())));
      }
    }
    return layers;
  }

  /** The ids of the columns that a select list can name. */
  static Set<Long> reachable(LogicalPlan plan) {
    Set<Long> ids = Terms.ids(plan.output());
    dropped(plan, false).forEach(layer -> ids.addAll(Terms.ids(layer)));
    return ids;
  }

  /** The aggregation whose input an expression over the plan may still fold. */
  static @Nullable Aggregate aggregateBelow(LogicalPlan plan) {
    LogicalPlan current = plan;
    while (current instanceof Step step && isSeenThrough(step, true)) {
      if (step instanceof Aggregate aggregate) {
        return aggregate;
      }
      current = step.child();
    }
    return null;
  }

  static @Nullable Attribute withId(long id, List<Attribute> columns) {
    return columns.stream().filter(each -> each.id() == id).findFirst().orElse(null);
  }

  private static boolean isSeenThrough(Step step, boolean deep) {
    if (step instanceof Project project) {
      return project.role() == Project.Role.USING
          || (deep && project.role() == Project.Role.SELECT);
    }
    return deep || !(step instanceof Aggregate || step instanceof Deduplicate);
  }

  private @Nullable Term find(List<String> parts, List<Attribute> columns) {
    int used = 2;
    List<Attribute> found =
        parts.size() > 1 ? named(parts.get(1), qualified(parts.get(0), columns)) : List.of();
    if (found.isEmpty()) {
      used = 1;
      found = named(parts.get(0), columns);
    }
    if (found.isEmpty()) {
      return null;
    } else if (Terms.ids(found).size() > 1) {
      throw SqlException.analysis(
          "AMBIGUOUS_REFERENCE",
          "The name %s is ambiguous: %d columns have it. Give the tables aliases, or rename one."
              .formatted(quoted(parts.subList(0, used)), found.size()));
    }
    Term term = renamed(found.get(0), parts.get(used - 1));
    for (String field : parts.subList(used, parts.size())) {
      term =
          NestedValues.extract(term, BuiltIns.constant(field, Primitive.STRING, options), options);
    }
    return term;
  }

  /** A column keeps the spelling by which it was asked for. */
  private static Attribute renamed(Attribute column, String name) {
    SqlField field =
        new SqlField(name, column.type(), column.nullable(), column.field().metadata());
    return new Attribute(column.id(), field, column.qualifier());
  }

  private static String quoted(List<String> parts) {
    return parts.stream().map(SqlField::quoted).collect(Collectors.joining("."));
  }
}
