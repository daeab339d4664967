package bulti.sql.optimizer;

import bulti.sql.plan.LogicalPlan;
import bulti.sql.plan.LogicalPlan.Aggregate;
import bulti.sql.plan.LogicalPlan.Filter;
import bulti.sql.plan.LogicalPlan.Generate;
import bulti.sql.plan.LogicalPlan.Join;
import bulti.sql.plan.LogicalPlan.Project;
import bulti.sql.plan.LogicalPlan.Scan;
import bulti.sql.plan.LogicalPlan.Step;
import bulti.sql.plan.LogicalPlan.Union;
import bulti.sql.plan.Named;
import bulti.sql.term.Term;
import bulti.sql.term.Term.Attribute;
import bulti.sql.term.Terms;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Drops the columns that no later step reads, so that none is read, computed or shuffled. */
public final class ColumnPruning {
  private ColumnPruning() {}

  public static LogicalPlan apply(LogicalPlan plan) {
    return exactly(plan, plan.output());
  }

  /** A plan that has at least the needed ones of its columns. */
  private static LogicalPlan prune(LogicalPlan plan, Set<Long> needed) {
    if (plan instanceof Scan scan) {
      return new Scan(scan.source(), scan.all(), among(scan.output(), needed), scan.filters());
    } else if (plan instanceof Project project) {
      List<Named> columns = kept(project.columns(), needed);
      return projected(prune(project.child(), with(Set.of(), Named.terms(columns))), columns);
    } else if (plan instanceof Aggregate all) {
      Aggregate aggregate = new Aggregate(all.child(), all.groups(), kept(all.folds(), needed));
      return aggregate.over(prune(all.child(), with(Set.of(), aggregate.terms())));
    } else if (plan instanceof Union union) {
      return pruneUnion(union, needed);
    } else if (plan instanceof Join join) {
      Set<Long> read = with(needed, join.conditions());
      return join.mapChildren(side -> exactly(side, among(side.output(), read)));
    } else if (plan instanceof LogicalPlan.Sort sort && needed.isEmpty()) {
      // Rows that are only counted have no order.
      return prune(sort.child(), needed);
    }
    Step step = (Step) plan;
    List<Attribute> read = among(step.child().output(), with(needed, step.terms()));
    return step.over(
        step instanceof Filter
                || step instanceof Generate
                || (step instanceof LogicalPlan.Limit && step.child() instanceof LogicalPlan.Sort)
            ? prune(step.child(), Terms.ids(read))
            : exactly(step.child(), read));
  }

  private static LogicalPlan pruneUnion(Union union, Set<Long> needed) {
    int[] positions =
        IntStream.range(0, union.output().size())
            .filter(i -> needed.contains(union.output().get(i).id()))
            .toArray();
    Function<LogicalPlan, List<Attribute>> chosen =
        plan -> Arrays.stream(positions).mapToObj(plan.output()::get).toList();
    return new Union(
        union.children().stream().map(part -> exactly(part, chosen.apply(part))).toList(),
        chosen.apply(union));
  }

  private static LogicalPlan exactly(LogicalPlan plan, List<Attribute> columns) {
    return projected(prune(plan, Terms.ids(columns)), Named.kept(columns));
  }

  /** Two projections become one where that computes nothing twice, and nests nothing deeper. */
  private static LogicalPlan projected(LogicalPlan input, List<Named> columns) {
    if (columns.stream().allMatch(Named::isKept)
        && hasIds(input.output(), Named.columns(columns))) {
      return input;
    } else if (!(input instanceof Project inner)) {
      return new Project(input, columns);
    } else {
      Map<Long, Term> definitions = Named.definitions(inner.columns());
      Set<Long> used = new HashSet<>();
      for (Named column : columns) {
        for (long id : Terms.references(column.term())) {
          if (definitions.get(id) instanceof Term.Apply
              && !(column.term() instanceof Attribute && used.add(id))) {
            return new Project(input, columns);
          }
        }
      }
      return new Project(
          inner.child(),
          columns.stream()
              .map(each -> new Named(each.column(), Terms.inline(each.term(), definitions)))
              .toList());
    }
  }

  private static boolean hasIds(List<Attribute> some, List<Attribute> others) {
    return some.size() == others.size()
        && IntStream.range(0, some.size()).allMatch(i -> some.get(i).id() == others.get(i).id());
  }

  private static Set<Long> with(Set<Long> ids, List<Term> terms) {
    Set<Long> all = new HashSet<>(ids);
    terms.forEach(term -> Terms.addReferences(term, all));
    return all;
  }

  private static List<Attribute> among(List<Attribute> columns, Set<Long> ids) {
    return columns.stream().filter(column -> ids.contains(column.id())).toList();
  }

  private static List<Named> kept(List<Named> columns, Set<Long> ids) {
    return columns.stream().filter(each -> ids.contains(each.column().id())).toList();
  }
}
