package bulti.operators;

import bulti.core.function.Unary;
import bulti.core.group.Group;
import bulti.core.plan.Arrangement;
import bulti.core.plan.Operator;
import bulti.core.plan.Partitioning;
import bulti.core.plan.PlanNode;
import java.io.Serializable;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;
import scala.Tuple3;
import scala.Tuple4;

/** Matches the pairs of several datasets by key. No group is ever copied, since it may be huge. */
public final class Joins {
  /** Which sides' keys appear in the result even where the other side lacks them. */
  public enum Kind {
    INNER(0b11),
    LEFT(0b01),
    RIGHT(0b10),
    FULL(0b00);

    /** A bit for each side without which a key gives nothing. */
    private final int required;

    Kind(int required) {
      this.required = required;
    }

    Arrangement.Grouped keys() {
      return new Arrangement.Grouped(required, 0);
    }
  }

  /** How an API says that a side of an outer join may be missing. */
  public interface Optionals extends Serializable {
    Object present(@Nullable Object value);

    Object absent();
  }

  private Joins() {}

  /** For each key, a tuple of a group from each of two to four datasets. */
  public static PlanNode cogroup(ApiCall call, List<PlanNode> sides, Partitioning partitioning) {
    PlanNode groups = call.byKey(sides, partitioning, new Arrangement.Grouped());
    return call.perRecord(groups, Operator.Step.MAP_VALUES, AsTuple.FUNCTION);
  }

  public static PlanNode join(
      ApiCall call,
      PlanNode left,
      PlanNode right,
      Partitioning partitioning,
      Kind kind,
      Optionals optionals) {
    return kind == Kind.INNER
        ? inner(call, left, right, partitioning)
        : eachKey(call, left, right, partitioning, kind.keys(), new Outer(kind, optionals));
  }

  static PlanNode inner(ApiCall call, PlanNode left, PlanNode right, Partitioning partitioning) {
    return eachKey(call, left, right, partitioning, Kind.INNER.keys(), Inner.FUNCTION);
  }

  /** Pairs each key with the values that a function makes of its two groups. */
  static PlanNode eachKey(
      ApiCall call,
      PlanNode left,
      PlanNode right,
      Partitioning partitioning,
      Arrangement.Grouped keys,
      Unary<?, ?> function) {
    PlanNode groups = call.byKey(List.of(left, right), partitioning, keys);
    return call.perRecord(groups, Operator.Step.FLAT_MAP_VALUES, function);
  }

  private enum AsTuple implements Unary<Object[], Object> {
    FUNCTION;

    @Override
    public Object call(Object[] groups) {
      return switch (groups.length) {
        case 2 -> new Tuple2<>(groups[0], groups[1]);
        case 3 -> new Tuple3<>(groups[0], groups[1], groups[2]);
        default -> new Tuple4<>(groups[0], groups[1], groups[2], groups[3]);
      };
    }
  }

  private enum Inner implements Unary<Object[], Iterator<Object>> {
    FUNCTION;

    @Override
    public Iterator<Object> call(Object[] groups) {
      Group lefts = (Group) groups[0];
      Group rights = (Group) groups[1];

      return rights.size() == 1
          ? new OneMatch(lefts.onlyPass(), rights.onlyPass().next())
          : new Cartesian.Product(lefts.onlyPass(), passes(rights, lefts.size()));
    }
  }

  private record Outer(Kind kind, Optionals optionals)
      implements Unary<Object[], Iterator<Object>> {
    @Override
    public Iterator<Object> call(Object[] groups) {
      Group lefts = (Group) groups[0];
      return new Cartesian.Product(
          side(lefts, 1, kind != Kind.LEFT).iterator(),
          side((Group) groups[1], lefts.size(), kind != Kind.RIGHT));
    }

    private Iterable<?> side(Group group, int count, boolean optional) {
      Iterable<@Nullable Object> values = passes(group, count);
      if (!optional) {
        return values;
      }
      if (group.isEmpty()) {
        return List.of(optionals.absent());
      }
      Iterable<@Nullable Object> wrapped =
          () -> new MappingIterator(values.iterator(), optionals::present);
      return wrapped;
    }
  }

  /** The group, for at most this many passes. */
  private static Iterable<@Nullable Object> passes(Group group, int count) {
    if (count > 1) {
      return group;
    }
    return group::onlyPass;
  }

  /** Each value on the left with the only one on the right, as in a join on a unique key. */
  private record OneMatch(Iterator<?> lefts, @Nullable Object right) implements Iterator<Object> {
    @Override
    public boolean hasNext() {
      return lefts.hasNext();
    }

    @Override
    public Object next() {
      return new Tuple2<>(lefts.next(), right);
    }
  }
}
