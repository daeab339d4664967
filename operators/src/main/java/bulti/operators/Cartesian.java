package bulti.operators;

import bulti.core.plan.PlanNode;
import bulti.core.plan.Routes;
import bulti.core.plan.Wiring;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** Pairs every record of one dataset with every record of another. */
public final class Cartesian {
  private Cartesian() {}

  /** The right partition is read again for each record on the left, so neither is held. */
  public static PlanNode of(ApiCall call, PlanNode left, PlanNode right) {
    return call.wired(
        List.of(left, right),
        grid(),
        (partition, inputs, scope) -> {
          Iterable<@Nullable Object> rights = () -> inputs.open(1);
          return new Product(inputs.open(0), rights);
        },
        null);
  }

  /** A partition for each pair of the two parents' partitions. */
  public static Wiring grid() {
    return parents -> new Grid(parents.get(0).partitions(), parents.get(1).partitions());
  }

  private record Grid(int rows, int columns) implements Routes {
    @Override
    public int partitions() {
      return Math.multiplyExact(rows, columns);
    }

    @Override
    public List<Slice> inputs(int partition) {
      return List.of(new Slice(0, partition / columns), new Slice(1, partition % columns));
    }
  }

  /** Each value on the left with each on the right. */
  static final class Product implements Iterator<Object> {
    private final Iterator<?> lefts;
    private final Iterable<?> rights;
    private Iterator<?> unmatched = Collections.emptyIterator();
    private @Nullable Object left;

    Product(Iterator<?> lefts, Iterable<?> rights) {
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
      unmatched.forEachRemaining(right -> action.accept(new Tuple2<>(left, right)));
      lefts.forEachRemaining(
          each ->
              rights
                  .iterator()
                  .forEachRemaining(right -> action.accept(new Tuple2<>(each, right))));
    }
  }
}
