package bulti.driver.operator;

import bulti.core.function.Unary;
import bulti.core.group.Group;
import bulti.core.plan.Arrangement;
import bulti.core.plan.Dataset;
import bulti.core.plan.Operator;
import bulti.core.plan.Partitioning;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;
import scala.Tuple3;
import scala.Tuple4;

/** Matches the pairs of several datasets by key. No group is ever copied, since it may be huge. */
public final class Joins {
  /** Which sides' keys appear in the result even where the other side lacks them. */
  public enum Kind {
    INNER,
    LEFT,
    RIGHT,
    FULL
  }

  private Joins() {}

  /** For each key, a tuple of a group from each of two to four datasets. */
  public static Dataset cogroup(Call call, List<Dataset> sides, Partitioning partitioning) {
    Dataset groups = call.byKey(sides, partitioning, new Arrangement.Grouped());
    return call.perRecord(groups, Operator.Step.MAP_VALUES, AsTuple.FUNCTION);
  }

  public static Dataset join(
      Call call, Dataset left, Dataset right, Partitioning partitioning, Kind kind) {
    Unary<?, ?> matches = kind == Kind.INNER ? Inner.FUNCTION : new Outer(kind, call.face());
    return eachKey(call, left, right, partitioning, matches);
  }

  /** Pairs each key with the values that a function makes of its two groups. */
  static Dataset eachKey(
      Call call, Dataset left, Dataset right, Partitioning partitioning, Unary<?, ?> function) {
    Dataset groups = call.byKey(List.of(left, right), partitioning, new Arrangement.Grouped());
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
      if (lefts.isEmpty() || rights.isEmpty()) {
        return Collections.emptyIterator();
      }
      return rights.size() == 1
          ? new OneMatch(lefts.iterator(), rights.iterator().next())
          : new Matches(lefts.iterator(), rights);
    }
  }

  private record Outer(Kind kind, Face face) implements Unary<Object[], Iterator<Object>> {
    @Override
    public Iterator<Object> call(Object[] groups) {
      Iterable<?> lefts = side((Group) groups[0], kind != Kind.LEFT);
      Iterable<?> rights = side((Group) groups[1], kind != Kind.RIGHT);
      return new Matches(lefts.iterator(), rights);
    }

    private Iterable<?> side(Group values, boolean optional) {
      if (!optional) {
        return values;
      }
      if (values.isEmpty()) {
        return List.of(face.absent());
      }
      Iterable<@Nullable Object> wrapped = () -> new Mapping(values.iterator(), face::present);
      return wrapped;
    }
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

  /** Each value on the left with each on the right. */
  private static final class Matches implements Iterator<Object> {
    private final Iterator<?> lefts;
    private final Iterable<?> rights;
    private Iterator<?> unmatched = Collections.emptyIterator();
    private @Nullable Object left;

    Matches(Iterator<?> lefts, Iterable<?> rights) {
      this.lefts = lefts;
      this.rights = rights;
    }

    @Override
    public boolean hasNext() {
      while (!unmatched.hasNext()) {
        if (!lefts.hasNext()) {
          return false;
        }
        left = lefts.next();
        unmatched = rights.iterator();
      }
      return true;
    }

    @Override
    public Object next() {
      if (!hasNext()) {
        throw new NoSuchElementException();
      }
      return new Tuple2<>(left, unmatched.next());
    }

    @Override
    public void forEachRemaining(Consumer<? super Object> action) {
      while (unmatched.hasNext()) {
        action.accept(new Tuple2<>(left, unmatched.next()));
      }
      while (lefts.hasNext()) {
        Object each = lefts.next();
        for (Object right : rights) {
          action.accept(new Tuple2<>(each, right));
        }
      }
    }
  }
}
