package bulti.sql.analysis;

import bulti.sql.error.SqlException;
import bulti.sql.function.BuiltIns;
import bulti.sql.function.Coercion;
import bulti.sql.function.Generators;
import bulti.sql.function.NestedValues;
import bulti.sql.plan.LogicalPlan;
import bulti.sql.plan.LogicalPlan.Aggregate;
import bulti.sql.plan.LogicalPlan.Filter;
import bulti.sql.plan.LogicalPlan.Generate;
import bulti.sql.plan.LogicalPlan.Project;
import bulti.sql.plan.LogicalPlan.Union;
import bulti.sql.plan.Named;
import bulti.sql.setting.SqlOptions;
import bulti.sql.term.Term;
import bulti.sql.term.Term.Attribute;
import bulti.sql.type.Primitive;
import bulti.sql.type.SqlField;
import bulti.sql.type.SqlStruct;
import bulti.sql.type.SqlType;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Builds unions, intersections and differences. Their columns have the left side's names. */
public record SetSteps(SqlOptions options, LogicalPlan left, LogicalPlan right) {
  public LogicalPlan union() {
    List<Attribute> ones = left.output();
    List<Attribute> others = right.output();
    if (ones.size() != others.size()) {
      throw SqlException.analysis(
          "NUM_COLUMNS_MISMATCH",
          "The columns %s and %s cannot be matched: their numbers differ."
              .formatted(left.schema().names(), right.schema().names()));
    }
    List<Attribute> output = new ArrayList<>();
    Set<Long> seen = new HashSet<>();
    for (Attribute one : ones) {
      Attribute other = others.get(output.size());
      SqlType type = Coercion.common(one.type(), other.type(), options);
      if (type == null) {
        throw SqlException.analysis(
            "INCOMPATIBLE_COLUMN_TYPE",
            "The column `%s` is %s on one side and %s on the other."
                .formatted(one.name(), one.type().sql(), other.type().sql()));
      }
      boolean nullable =
          Coercion.to(type, one, options).nullable()
              || Coercion.to(type, other, options).nullable();
      output.add((seen.add(one.id()) ? one : one.renewed()).with(type, nullable));
    }
    return new Union(List.of(converted(left, output), converted(right, output)), output);
  }

  /** A union that matches columns, and the fields of structs, by their names. */
  public LogicalPlan unionByName(boolean allowMissing) {
    List<Attribute> ones = distinctlyNamed(left);
    List<Attribute> others = new ArrayList<>(distinctlyNamed(right));
    List<Named> first = new ArrayList<>(Named.kept(ones));
    List<Named> second = new ArrayList<>();
    for (Attribute one : ones) {
      Attribute other =
          others.stream()
              .filter(each -> options.isSameName(each.name(), one.name()))
              .findFirst()
              .orElse(null);
      if (other == null && !allowMissing) {
        throw SqlException.analysis(
            "UNRESOLVED_COLUMN_AMONG_FIELD_NAMES",
            "The column `%s` is not among %s.".formatted(one.name(), right.schema().names()));
      }
      others.remove(other);
      second.add(other == null ? absent(one) : Named.as(one.name(), reordered(other, one.type())));
    }
    for (Attribute other : others) {
      second.add(Named.kept(other));
      if (allowMissing) {
        first.add(absent(other));
      }
    }
    return new SetSteps(
            options,
            first.size() == ones.size() ? left : new Project(left, first),
            new Project(right, second))
        .union();
  }

  public LogicalPlan intersect(boolean all) {
    return counted(true, all);
  }

  public LogicalPlan except(boolean all) {
    return counted(false, all);
  }

  /** Counts each row on both sides in one aggregation, and gives it as often as it is due. */
  private LogicalPlan counted(boolean shared, boolean all) {
    int width = union().output().size();
    RowSteps.requireComparable(left.output());
    LogicalPlan marked = new SetSteps(options, marked(left, true), marked(right, false)).union();
    List<Attribute> columns = marked.output().subList(0, width);
    Term mark = marked.output().get(width);
    Named lefts = Named.as("left", BuiltIns.call("count_if", options, mark));
    Named rights =
        Named.as("right", BuiltIns.call("count_if", options, BuiltIns.call("not", options, mark)));
    LogicalPlan plan = new Aggregate(marked, Named.kept(columns), List.of(lefts, rights));
    Term due = BuiltIns.call(shared ? "least" : "-", options, lefts.column(), rights.column());
    Term zero = BuiltIns.constant(0L, Primitive.LONG, options);
    if (all) {
      plan = new Generate(plan, (Term.Apply) Generators.copies(due, options), List.of());
    } else {
      plan =
          new Filter(
              plan,
              shared
                  ? BuiltIns.call(">", options, due, zero)
                  : BuiltIns.call("=", options, rights.column(), zero));
    }
    List<Named> output = new ArrayList<>();
    for (Attribute column : columns) {
      boolean nullable =
          mayBeNull(left, output.size(), column)
              && (!shared || mayBeNull(right, output.size(), column));
      output.add(new Named(column.with(column.type(), nullable), column));
    }
    return new Project(plan, output, Project.Role.ALIAS);
  }

  private boolean mayBeNull(LogicalPlan side, int index, Attribute target) {
    return Coercion.to(target.type(), side.output().get(index), options).nullable();
  }

  private LogicalPlan marked(LogicalPlan side, boolean isLeft) {
    List<Named> columns = new ArrayList<>(Named.kept(side.output()));
    columns.add(Named.as("side", BuiltIns.constant(isLeft, Primitive.BOOLEAN, options)));
    return new Project(side, columns);
  }

  private static boolean hasTypes(LogicalPlan plan, List<Attribute> columns) {
    return plan.schema().types().equals(columns.stream().map(Attribute::type).toList());
  }

  private LogicalPlan converted(LogicalPlan side, List<Attribute> output) {
    List<Named> columns = new ArrayList<>();
    for (Attribute column : side.output()) {
      columns.add(
          Named.as(column.name(), Coercion.to(output.get(columns.size()).type(), column, options)));
    }
    return hasTypes(side, output) ? side : new Project(side, columns);
  }

  private Named absent(Attribute column) {
    return Named.as(column.name(), BuiltIns.constant(null, column.type(), options));
  }

  /** A struct with its fields in the order of another's, if it has the same ones. */
  private Term reordered(Term value, SqlType model) {
    if (!(model instanceof SqlStruct wanted && value.type() instanceof SqlStruct given)
        || wanted.size() != given.size()
        || wanted.catalogString().equals(given.catalogString())) {
      return value;
    }
    List<Term> fields = new ArrayList<>();
    for (SqlField field : wanted.fields()) {
      Term name = BuiltIns.constant(field.name(), Primitive.STRING, options);
      fields.add(reordered(NestedValues.extract(value, name, options), field.type()));
    }
    Term struct = NestedValues.struct(wanted.names(), fields, options);
    return value.nullable()
        ? BuiltIns.call("case", options, BuiltIns.call("isnotnull", options, value), struct)
        : struct;
  }

  private List<Attribute> distinctlyNamed(LogicalPlan side) {
    Set<String> names = new HashSet<>();
    for (String name : side.schema().names()) {
      if (!names.add(options.caseSensitive() ? name : name.toLowerCase(Locale.ROOT))) {
        throw SqlException.analysis(
            "COLUMN_ALREADY_EXISTS", "Two columns are called `" + name + "`.");
      }
    }
    return side.output();
  }
}
