package bulti.sql.plan;

import bulti.sql.expression.Expression;
import bulti.sql.term.Operation;
import bulti.sql.term.Term;
import bulti.sql.term.Term.Attribute;
import bulti.sql.type.SqlStruct;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A resolved relational step over the steps before it. Plans are told apart by identity. */
public sealed interface LogicalPlan extends Expression.Query {
  List<Attribute> output();

  List<LogicalPlan> children();

  LogicalPlan withChildren(List<LogicalPlan> children);

  default LogicalPlan mapChildren(UnaryOperator<LogicalPlan> change) {
    List<LogicalPlan> changed = new ArrayList<>();
    for (LogicalPlan child : children()) {
      changed.add(change.apply(child));
    }
    return withChildren(changed);
  }

  /** The same step under another identity. */
  default LogicalPlan copy() {
    return withChildren(children());
  }

  default SqlStruct schema() {
    return new SqlStruct(output().stream().map(Attribute::field).toList());
  }

  /** A face's handle on a plan. */
  interface Holder extends Expression.Query {
    LogicalPlan plan();
  }

  /** A step with one input, whose columns it gives unless it says otherwise. */
  sealed interface Step extends LogicalPlan {
    LogicalPlan child();

    Step over(LogicalPlan child);

    /** What it evaluates over its input's rows. */
    default List<Term> terms() {
      return List.of();
    }

    @Override
    default List<Attribute> output() {
      return child().output();
    }

    @Override
    default List<LogicalPlan> children() {
      return List.of(child());
    }

    @Override
    default LogicalPlan withChildren(List<LogicalPlan> children) {
      return over(children.get(0));
    }
  }

  /**
   * Reads a source.
   *
   * @param all a column for each of the source's
   * @param filters conditions that the source may use to read less
   */
  record Scan(TableSource source, List<Attribute> all, List<Attribute> output, List<Term> filters)
      implements LogicalPlan {
    public static Scan of(TableSource source) {
      return of(source, source.schema().fields().stream().map(Attribute::fresh).toList());
    }

    public static Scan of(TableSource source, List<Attribute> columns) {
      return new Scan(source, columns, columns, List.of());
    }

    @Override
    public List<LogicalPlan> children() {
      return List.of();
    }

    @Override
    public LogicalPlan withChildren(List<LogicalPlan> children) {
      return new Scan(source, all, output, filters);
    }
  }

  record Project(LogicalPlan child, List<Named> columns, Role role) implements Step {
    /** Why it is there, which decides what later steps can see through it. */
    public enum Role {
      SELECT,
      /** It merges a join's keys, which can still be named by their sides. */
      USING,
      /** It names a table, and hides all that is not in it. */
      ALIAS,
      /** It gives new ids to the columns that the other side of a join has too. */
      RENEWAL
    }

    public Project(LogicalPlan child, List<Named> columns) {
      this(child, columns, Role.SELECT);
    }

    @Override
    public List<Attribute> output() {
      return Named.columns(columns);
    }

    @Override
    public List<Term> terms() {
      return Named.terms(columns);
    }

    @Override
    public Project over(LogicalPlan input) {
      return new Project(input, columns, role);
    }
  }

  record Filter(LogicalPlan child, Term condition) implements Step {
    @Override
    public List<Term> terms() {
      return List.of(condition);
    }

    @Override
    public Filter over(LogicalPlan input) {
      return new Filter(input, condition);
    }
  }

  /** A row for each group. Each of the folds is an {@link Operation.Fold}. */
  record Aggregate(LogicalPlan child, List<Named> groups, List<Named> folds) implements Step {
    @Override
    public List<Attribute> output() {
      return Stream.concat(groups.stream(), folds.stream()).map(Named::column).toList();
    }

    @Override
    public List<Term> terms() {
      return Stream.concat(groups.stream(), folds.stream()).map(Named::term).toList();
    }

    @Override
    public Aggregate over(LogicalPlan input) {
      return new Aggregate(input, groups, folds);
    }
  }

  /** Repeats each row beside the rows that an {@link Operation.Generator} makes of it. */
  record Generate(LogicalPlan child, Term.Apply generator, List<Attribute> made) implements Step {
    @Override
    public List<Attribute> output() {
      return Stream.concat(child.output().stream(), made.stream()).toList();
    }

    @Override
    public List<Term> terms() {
      return List.of(generator);
    }

    @Override
    public Generate over(LogicalPlan input) {
      return new Generate(input, generator, made);
    }
  }

  record SortKey(Term term, boolean ascending, boolean nullsFirst) {
    @Override
    public String toString() {
      return term.text()
          + (ascending ? " ASC" : " DESC")
          + (nullsFirst ? " NULLS FIRST" : " NULLS LAST");
    }
  }

  /** Sorts all rows, or only those within each partition. */
  record Sort(LogicalPlan child, List<SortKey> keys, boolean global) implements Step {
    @Override
    public List<Term> terms() {
      return keys.stream().map(SortKey::term).toList();
    }

    @Override
    public Sort over(LogicalPlan input) {
      return new Sort(input, keys, global);
    }
  }

  /** The rows from one position up to another, which may be {@link Long#MAX_VALUE}. */
  record Limit(LogicalPlan child, long from, long to) implements Step {
    @Override
    public Limit over(LogicalPlan input) {
      return new Limit(input, from, to);
    }
  }

  /** The first row of each key. */
  record Deduplicate(LogicalPlan child, List<Term> terms) implements Step {
    @Override
    public Deduplicate over(LogicalPlan input) {
      return new Deduplicate(input, terms);
    }
  }

  /** Shuffles rows by the hash of the terms, or evenly if there are none. */
  record Repartition(LogicalPlan child, @Nullable Integer partitions, List<Term> terms)
      implements Step {
    @Override
    public Repartition over(LogicalPlan input) {
      return new Repartition(input, partitions, terms);
    }
  }

  record Coalesce(LogicalPlan child, int partitions) implements Step {
    @Override
    public Coalesce over(LogicalPlan input) {
      return new Coalesce(input, partitions);
    }
  }

  record Sample(LogicalPlan child, boolean withReplacement, double fraction, long seed)
      implements Step {
    @Override
    public Sample over(LogicalPlan input) {
      return new Sample(input, withReplacement, fraction, seed);
    }
  }

  /** Marks rows that a join is to send to every task. */
  record BroadcastHint(LogicalPlan child) implements Step {
    @Override
    public BroadcastHint over(LogicalPlan input) {
      return new BroadcastHint(input);
    }
  }

  /** The sides share no column's id. */
  record Join(LogicalPlan left, LogicalPlan right, JoinType type, List<Term> conditions)
      implements LogicalPlan {
    @Override
    public List<Attribute> output() {
      List<Attribute> columns = new ArrayList<>(padded(left.output(), type.padsLeft()));
      if (!type.givesOnlyLeft()) {
        columns.addAll(padded(right.output(), type.padsRight()));
      }
      return columns;
    }

    public static List<Attribute> padded(List<Attribute> columns, boolean nulls) {
      return nulls ? columns.stream().map(each -> each.with(each.type(), true)).toList() : columns;
    }

    @Override
    public List<LogicalPlan> children() {
      return List.of(left, right);
    }

    @Override
    public LogicalPlan withChildren(List<LogicalPlan> sides) {
      return new Join(sides.get(0), sides.get(1), type, conditions);
    }
  }

  /** The rows of all children, whose columns match by position. */
  record Union(List<LogicalPlan> children, List<Attribute> output) implements LogicalPlan {
    @Override
    public LogicalPlan withChildren(List<LogicalPlan> changed) {
      return new Union(changed, output);
    }
  }
}
