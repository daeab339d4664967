package bulti.sql.analysis;

import bulti.sql.error.SqlException;
import bulti.sql.plan.LogicalPlan;
import bulti.sql.plan.LogicalPlan.Aggregate;
import bulti.sql.plan.LogicalPlan.Join;
import bulti.sql.plan.LogicalPlan.Project;
import bulti.sql.plan.LogicalPlan.Step;
import bulti.sql.plan.Named;
import bulti.sql.term.Operation;
import bulti.sql.term.Term;
import bulti.sql.term.Term.Attribute;
import bulti.sql.term.Terms;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A plan that was widened until some terms can be computed from its output, and those terms. */
record Uncovering(LogicalPlan plan, List<Term> terms) {
  /** Carries up the dropped columns that the terms name, and adds the aggregates that they fold. */
  static Uncovering of(LogicalPlan plan, List<Term> terms) {
    Set<Long> present = Terms.ids(plan.output());
    boolean aggregated =
        terms.stream().anyMatch(term -> !isComputable(term, present))
            && Scope.aggregateBelow(plan) != null;
    if (!aggregated
        && terms.stream().allMatch(term -> present.containsAll(Terms.references(term)))) {
      return new Uncovering(plan, terms);
    } else if (plan instanceof Aggregate aggregate) {
      return over(aggregate, terms);
    } else if (plan instanceof Project project) {
      return over(project, terms, aggregated);
    } else if (plan instanceof Join join) {
      return new Uncovering(join.mapChildren(side -> widened(side, terms)), terms);
    }
    Step step = (Step) plan;
    Uncovering below = of(step.child(), terms);
    return new Uncovering(step.over(below.plan), below.terms);
  }

  /** The plan with only the columns that it had before it was widened. */
  static LogicalPlan narrowed(LogicalPlan widened, LogicalPlan original) {
    if (widened.output().size() == original.output().size()) {
      return widened;
    }
    boolean onlyKeys = Scope.reachable(original).containsAll(Terms.ids(widened.output()));
    return new Project(
        widened,
        Named.kept(original.output()),
        onlyKeys ? Project.Role.USING : Project.Role.SELECT);
  }

  /** Rewrites terms over an aggregation's input into terms over its groups and folds. */
  static Uncovering over(Aggregate aggregate, List<Term> terms) {
    List<Named> folds = new ArrayList<>(aggregate.folds());
    Set<Long> present = Terms.ids(aggregate.output());
    Function<Term, @Nullable Term> rule =
        part -> {
          boolean isFold = part.is(Operation.Fold.class);
          if (part instanceof Term.Constant
              || (part instanceof Attribute own && present.contains(own.id()))) {
            return part;
          }
          for (Named each : isFold ? folds : aggregate.groups()) {
            if (each.term() == part || Terms.areSame(each.term(), part)) {
              return each.column();
            }
          }
          if (isFold) {
            folds.add(Named.as(part.text(), checked(part)));
            return folds.get(folds.size() - 1).column();
          } else if (part instanceof Attribute column) {
            throw SqlException.analysis(
                aggregate.groups().isEmpty() ? "MISSING_GROUP_BY" : "MISSING_AGGREGATION",
                "The column `%s` is neither grouped by nor aggregated. Try any_value(%1$s)."
                    .formatted(column.name()));
          }
          return null;
        };
    List<Term> rewritten = terms.stream().map(term -> Terms.replace(term, rule)).toList();
    Uncovering input =
        of(aggregate.child(), folds.stream().map(each -> each.term().children().get(0)).toList());
    return new Uncovering(new Aggregate(input.plan, aggregate.groups(), folds), rewritten);
  }

  private static Term checked(Term fold) {
    if (Terms.has(fold.children().get(0), Operation.Fold.class)) {
      throw SqlException.analysis(
          "NESTED_AGGREGATE_FUNCTION",
          fold.text() + " has an aggregate function inside another. Aggregate in two steps.");
    }
    return fold;
  }

  private static Uncovering over(Project project, List<Term> terms, boolean aggregated) {
    Set<Long> present = Terms.ids(project.output());
    Set<Long> madeHere =
        Terms.ids(
            Named.columns(project.columns().stream().filter(each -> !each.isKept()).toList()));
    List<Named> parts = new ArrayList<>();
    Function<Term, @Nullable Term> rule =
        part -> {
          if (isComputable(part, present)) {
            return part;
          } else if (part instanceof Attribute column) {
            parts.add(Named.kept(column));
          } else if (aggregated && Collections.disjoint(Terms.references(part), madeHere)) {
            // It may be a group's whole expression, which only the aggregation can tell.
            parts.add(Named.as(part.text(), part));
          } else {
            return null;
          }
          return parts.get(parts.size() - 1).column();
        };
    List<Term> rewritten = terms.stream().map(term -> Terms.replace(term, rule)).toList();
    Uncovering below = of(project.child(), Named.terms(parts));
    List<Named> columns = new ArrayList<>(project.columns());
    for (int i = 0; i < parts.size(); i++) {
      columns.add(new Named(parts.get(i).column(), below.terms.get(i)));
    }
    return new Uncovering(new Project(below.plan, columns, project.role()), rewritten);
  }

  private static LogicalPlan widened(LogicalPlan side, List<Term> terms) {
    Set<Long> wanted = new HashSet<>();
    terms.forEach(term -> Terms.addReferences(term, wanted));
    List<Term> columns = new ArrayList<>();
    for (List<Attribute> layer : Scope.dropped(side, false)) {
      layer.stream().filter(column -> wanted.remove(column.id())).forEach(columns::add);
    }
    return of(side, columns).plan;
  }

  private static boolean isComputable(Term term, Set<Long> present) {
    return !Terms.has(term, Operation.Fold.class) && present.containsAll(Terms.references(term));
  }
}
