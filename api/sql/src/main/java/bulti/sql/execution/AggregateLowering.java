package bulti.sql.execution;

import bulti.core.function.Binary;
import bulti.core.function.Unary;
import bulti.core.plan.Arrangement;
import bulti.core.plan.Operator;
import bulti.core.plan.Partitioning;
import bulti.core.plan.PlanNode;
import bulti.operators.ApiCall;
import bulti.operators.Pairs;
import bulti.sql.term.Aggregator;
import bulti.sql.term.Evaluators;
import bulti.sql.term.Operation;
import bulti.sql.term.RowEvaluator;
import bulti.sql.term.Term;
import bulti.sql.term.Terms;
import bulti.sql.value.KeyBytes;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/**
 * Aggregates before and after a shuffle, in tables that spill. DISTINCT takes one shuffle more, in
 * which each value of a group is a key of its own, so that no group's values are held at once.
 */
final class AggregateLowering {
  private final ApiCall call;
  private final Rows input;
  private final List<Term> groups;
  private final List<Term> arguments = new ArrayList<>();
  private final List<Operation.Fold> folds = new ArrayList<>();
  private final RowKeys keys;

  /** The different arguments of the DISTINCT aggregates. */
  private final List<Term> distinct = new ArrayList<>();

  /** For each aggregate, the index of its argument among those, or -1. */
  private final List<Integer> branches = new ArrayList<>();

  AggregateLowering(ApiCall call, Rows input, List<Term> groups, List<Term> aggregates) {
    this.call = call;
    this.input = input;
    this.groups = groups;
    this.keys = new RowKeys(input, groups);
    for (Term aggregate : aggregates) {
      Operation.Fold fold = (Operation.Fold) ((Term.Apply) aggregate).operation();
      Term argument = aggregate.children().get(0);
      folds.add(fold);
      arguments.add(argument);
      branches.add(fold.distinct() ? branchOf(argument) : -1);
    }
  }

  PlanNode byGroup(int partitions) {
    Partitioning placing = new RowKeys.ByHash(partitions);
    Folding folding = folding(-1);
    Binary<@Nullable Object[], @Nullable Object[], @Nullable Object[]> merge = folding::merge;
    RowKeys keying = keys;
    PlanNode pairs =
        distinct.isEmpty()
            ? input.each(
                call,
                Operator.Step.MAP,
                row -> new Tuple2<>(keying.of(row), folding.arguments(row)))
            : byValue(placing);
    PlanNode states =
        call.byKey(pairs, placing, new Arrangement.Combined(null, merge, merge, true));
    boolean plain = keys.isPlain();
    Unary<Tuple2<Object, @Nullable Object[]>, @Nullable Object[]> finish =
        pair ->
            plain ? folding.finish(pair._2(), new Object[] {pair._1()}) : folding.finish(pair._2());
    return call.perRecord(states, Operator.Step.MAP, finish);
  }

  /** One row, even if there is none to aggregate. */
  PlanNode overAll() {
    Folding folding = folding(-1);
    boolean folded = !distinct.isEmpty();
    PlanNode source =
        folded
            ? Pairs.values(
                call, byValue(new RowKeys.ByHash(Math.max(1, input.node().partitions()))))
            : input.node();
    PlanNode partial =
        call.perPartition(
            source,
            false,
            (partition, inputs, scope) -> {
              @Nullable Object[] states = folding.empty();
              Rows.of(inputs.open(0))
                  .forEachRemaining(
                      each -> folding.merge(states, folded ? each : folding.arguments(each)));
              return Collections.singleton(states).iterator();
            });
    return call.perPartition(
        OrderLowering.gathered(call, partial),
        false,
        (partition, inputs, scope) -> {
          @Nullable Object[] states = folding.empty();
          Rows.of(inputs.open(0)).forEachRemaining(each -> folding.merge(states, each));
          return Collections.singleton(folding.finish(states)).iterator();
        });
  }

  /** Pairs of a group's key and states, among which each distinct value has counted once. */
  private PlanNode byValue(Partitioning placing) {
    Branches split =
        new Branches(
            keys,
            input.evaluators().of(distinct),
            IntStream.range(-1, distinct.size()).mapToObj(this::folding).toArray(Folding[]::new),
            branches.contains(-1) ? 0 : 1);
    Binary<Branches.Entry, Branches.Entry, Branches.Entry> merge = split::merge;
    // Given a way to create, the table copies no entry, and the shuffle never skips it.
    Unary<Branches.Entry, Branches.Entry> create = entry -> entry;
    PlanNode entries =
        call.byKey(
            input.each(call, Operator.Step.FLAT_MAP, split::entries),
            placing,
            new Arrangement.Combined(create, merge, merge, true));
    Unary<Tuple2<Object, Branches.Entry>, Object> regrouped = pair -> split.regrouped(pair._2());
    return call.perRecord(entries, Operator.Step.MAP, regrouped);
  }

  private int branchOf(Term argument) {
    for (int i = 0; i < distinct.size(); i++) {
      if (Terms.areSame(distinct.get(i), argument)) {
        return i;
      }
    }
    distinct.add(argument);
    return distinct.size() - 1;
  }

  private Folding folding(int branch) {
    Evaluators evaluators = input.evaluators();
    return new Folding(
        folds.stream().map(Operation.Fold::aggregator).toArray(Aggregator[]::new),
        evaluators.of(arguments),
        IntStream.range(0, folds.size()).filter(i -> branches.get(i) == branch).toArray(),
        evaluators.of(keys.isPlain() ? List.of() : groups));
  }

  /** Sends each row down a branch for the plain aggregates, and one for each distinct argument. */
  private static final class Branches implements Serializable {
    private static final long serialVersionUID = 1;

    /** A row's arguments on their way down a branch, or the states that such have made. */
    static final class Entry implements Serializable {
      private static final long serialVersionUID = 1;

      final int branch;
      final @Nullable Object group;
      final @Nullable Object[] values;

      Entry(int branch, @Nullable Object group, @Nullable Object[] values) {
        this.branch = branch;
        this.group = group;
        this.values = values;
      }
    }

    private final RowKeys keys;
    private final RowEvaluator[] arguments;
    private final Folding[] foldings;
    private final int first;
    private final KeyBytes bytes = new KeyBytes();

    Branches(RowKeys keys, RowEvaluator[] arguments, Folding[] foldings, int first) {
      this.keys = keys;
      this.arguments = arguments;
      this.foldings = foldings;
      this.first = first;
    }

    Iterator<Object> entries(@Nullable Object[] row) {
      Object group = keys.of(row);
      List<Object> entries = new ArrayList<>(foldings.length);
      for (int branch = first; branch < foldings.length; branch++) {
        bytes.add(branch);
        bytes.add(group);
        bytes.add(branch == 0 ? null : arguments[branch - 1].evaluate(row));
        entries.add(
            new Tuple2<>(bytes.take(), new Entry(branch, group, foldings[branch].arguments(row))));
      }
      return entries.iterator();
    }

    /** A distinct value counts only the first time. */
    Entry merge(Entry earlier, Entry later) {
      return earlier.branch == 0
          ? new Entry(0, earlier.group, foldings[0].merge(earlier.values, later.values))
          : earlier;
    }

    Object regrouped(Entry entry) {
      return new Tuple2<>(entry.group, foldings[entry.branch].states(entry.values));
    }
  }
}
