package bulti.sql.execution;

import bulti.core.function.Cursor;
import bulti.core.function.Unary;
import bulti.core.group.Group;
import bulti.core.plan.Arrangement;
import bulti.core.plan.Operator;
import bulti.core.plan.PartitionFunction;
import bulti.core.plan.PlanNode;
import bulti.core.task.TaskScope;
import bulti.operators.Actions;
import bulti.operators.ApiCall;
import bulti.operators.Cartesian;
import bulti.sql.error.SqlException;
import bulti.sql.function.BuiltIns;
import bulti.sql.optimizer.SizeEstimates;
import bulti.sql.plan.JoinType;
import bulti.sql.plan.LogicalPlan;
import bulti.sql.plan.LogicalPlan.Join;
import bulti.sql.term.Operation;
import bulti.sql.term.RowEvaluator;
import bulti.sql.term.Term;
import bulti.sql.term.Terms;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** Joins by sending a small side to every task, or else by shuffling both on their equal keys. */
final class JoinLowering {
  /** A side that looked small is shuffled after all if it has more values than this. */
  private static final int MOST_BROADCAST_VALUES = 2_000_000;

  private final Lowering lowering;
  private final ApiCall call;
  private final Join join;
  private final JoinType type;
  private final List<Term> leftKeys = new ArrayList<>();
  private final List<Term> rightKeys = new ArrayList<>();
  private final List<Boolean> nullsMatch = new ArrayList<>();
  private final List<Term> others = new ArrayList<>();

  /** A side's rows and their keys. */
  private record Side(Rows rows, RowKeys keys) {}

  JoinLowering(Lowering lowering, Join join) {
    this.lowering = lowering;
    this.call = lowering.call();
    this.join = join;
    this.type = join.type();
    for (Term condition : join.conditions()) {
      if (!addKey(condition, 0) && !addKey(condition, 1)) {
        if (Terms.has(condition, Operation.Streamed.class)) {
          throw SqlException.unsupported(
              "Joining on " + condition.text() + ", which is computed in batches,");
        }
        others.add(lowering.bindings().settled(condition));
      }
    }
  }

  Rows rows() {
    Side left = side(join.left(), leftKeys);
    Side right = side(join.right(), rightKeys);
    Rows both = new Rows(left.rows.node(), Rows.joined(left.rows.columns(), right.rows.columns()));
    RowEvaluator condition =
        others.isEmpty() ? null : both.evaluators().of(BuiltIns.all(others, lowering.options()));
    Matching matching =
        new Matching(type, condition, left.rows.columns().size(), right.rows.columns().size());
    double leftCost =
        type.padsRight() || type.givesOnlyLeft() ? Double.POSITIVE_INFINITY : cost(join.left());
    double rightCost = type.padsLeft() ? Double.POSITIVE_INFINITY : cost(join.right());
    PlanNode node = null;
    if (Double.isFinite(Math.min(leftCost, rightCost))) {
      node =
          rightCost <= leftCost
              ? broadcast(left, right, rightCost < 0, matching)
              : broadcast(right, left, leftCost < 0, matching.mirrored());
    }
    if (node == null) {
      boolean inner = type == JoinType.INNER || type == JoinType.CROSS;
      node =
          inner && leftKeys.isEmpty()
              ? crossed(call, left, right, matching)
              : shuffled(left, right, matching);
    }
    return (type.givesOnlyLeft() ? left.rows : both)
        .with(node)
        .project(call, join.output(), join.output());
  }

  private boolean addKey(Term condition, int leftSide) {
    if (!(condition.isCallOf("=") || condition.isCallOf("<=>"))
        || !Terms.isDeterministic(condition)) {
      return false;
    }
    Term left = condition.children().get(leftSide);
    Term right = condition.children().get(1 - leftSide);
    if (!isOf(left, join.left()) || !isOf(right, join.right())) {
      return false;
    }
    leftKeys.add(left);
    rightKeys.add(right);
    nullsMatch.add(condition.isCallOf("<=>"));
    return true;
  }

  private static boolean isOf(Term term, LogicalPlan side) {
    Set<Long> references = Terms.references(term);
    return !references.isEmpty() && Terms.ids(side.output()).containsAll(references);
  }

  private Side side(LogicalPlan plan, List<Term> keys) {
    Bindings.Ready ready = lowering.bindings().ready(lowering.rows(plan), keys);
    return new Side(ready.rows(), new RowKeys(ready.rows(), ready.terms(), nullsMatch));
  }

  /** The size of a side that may be broadcast; negative if the user asked for that. */
  private double cost(LogicalPlan side) {
    if (SizeEstimates.isHinted(side)) {
      return -1;
    }
    double size = SizeEstimates.of(side);
    return size <= lowering.options().broadcastThreshold() ? size : Double.POSITIVE_INFINITY;
  }

  private @Nullable PlanNode broadcast(
      Side streamed, Side small, boolean hinted, Matching matching) {
    int most =
        hinted ? Integer.MAX_VALUE : MOST_BROADCAST_VALUES / (small.rows.columns().size() + 2);
    PlanNode pairs = keyed(small, false);
    List<@Nullable Object> found =
        hinted ? Actions.collect(call, pairs) : Actions.take(call, pairs, most);
    if (found.size() == most) {
      return null;
    }
    Map<Object, List<Object>> table = new HashMap<>();
    for (Object each : found) {
      Tuple2<?, ?> pair = (Tuple2<?, ?>) Objects.requireNonNull(each);
      table.computeIfAbsent(pair._1(), key -> new ArrayList<>(1)).add(pair._2());
    }
    try {
      long id = lowering.engine().broadcastManager().broadcast(table);
      PlanNode node =
          call.perPartition(streamed.rows.node(), false, new Probe(id, streamed.keys, matching));
      lowering.engine().broadcastManager().releaseWhenUnreachable(id, node);
      return node;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private PlanNode shuffled(Side left, Side right, Matching matching) {
    int partitions = leftKeys.isEmpty() ? 1 : lowering.partitions(join, left.rows, right.rows);
    PlanNode groups =
        call.byKey(
            List.of(
                keyed(left, type.padsRight() || type == JoinType.ANTI),
                keyed(right, type.padsLeft())),
            new RowKeys.ByHash(partitions),
            new Arrangement.Grouped());
    Unary<Tuple2<Object, Object[]>, Iterator<?>> matches =
        pair -> matching.ofGroups((Group) pair._2()[0], (Group) pair._2()[1], pair._1() != null);
    return call.perRecord(groups, Operator.Step.FLAT_MAP, matches);
  }

  /** Each partition of one side meets each of the other, a block of its rows at a time. */
  private static PlanNode crossed(ApiCall call, Side left, Side right, Matching matching) {
    int block = 4096;
    PlanNode blocks =
        call.perPartition(
            left.rows.node(),
            false,
            (partition, inputs, scope) -> {
              Iterator<@Nullable Object> rows = inputs.open(0);
              return new Cursor() {
                @Override
                protected Object advance() {
                  List<@Nullable Object> some = new ArrayList<>();
                  while (some.size() < block && rows.hasNext()) {
                    some.add(rows.next());
                  }
                  return some.isEmpty() ? END : some;
                }
              };
            });
    Matching mirrored = matching.mirrored();
    Unary<Tuple2<List<?>, Object>, Iterator<?>> matches =
        pair -> mirrored.of(List.of(pair._2()).iterator(), row -> pair._1(), null);
    return call.perRecord(
        Cartesian.of(call, blocks, right.rows.node()), Operator.Step.FLAT_MAP, matches);
  }

  /** Pairs of a key and a row. Rows that can match none are dropped, unless they are wanted. */
  private PlanNode keyed(Side side, boolean keepsUnmatched) {
    PlanNode pairs = side.rows.keyed(call, side.keys, true);
    Unary<Tuple2<?, ?>, Boolean> hasKey = pair -> pair._1() != null;
    return keepsUnmatched ? pairs : call.perRecord(pairs, Operator.Step.FILTER, hasKey);
  }

  private record Probe(long broadcast, RowKeys keys, Matching matching)
      implements PartitionFunction {
    @Override
    public Iterator<@Nullable Object> apply(int partition, Inputs inputs, TaskScope scope) {
      Map<?, ?> table = (Map<?, ?>) Objects.requireNonNull(scope.executor().broadcast(broadcast));
      return matching.of(
          inputs.open(0),
          row -> table.get(keys.matching(row)) instanceof List<?> rows ? rows : List.of(),
          null);
    }
  }
}
