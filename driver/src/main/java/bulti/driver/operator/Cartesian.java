package bulti.driver.operator;

import bulti.core.function.PartitionFunction;
import bulti.core.plan.Dataset;
import bulti.core.plan.Routes;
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
  public static Dataset of(Call call, Dataset left, Dataset right) {
    return call.wired(
        List.of(left, right),
        parents -> new Grid(parents.get(0).partitions(), parents.get(1).partitions()),
        (partition, inputs, scope) -> new Product(inputs),
        null);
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

  private static final class Product implements Iterator<Object> {
    private final PartitionFunction.Inputs inputs;
    private final Iterator<?> lefts;
    private Iterator<?> rights = Collections.emptyIterator();
    private @Nullable Object left;

    Product(PartitionFunction.Inputs inputs) {
      this.inputs = inputs;
      this.lefts = inputs.open(0);
    }

    @Override
    public boolean hasNext() {
      while (!rights.hasNext()) {
        if (!lefts.hasNext()) {
          return false;
        }
        left = lefts.next();
        rights = inputs.open(1);
      }
      return true;
    }

    @Override
    public Object next() {
      if (!hasNext()) {
        throw new NoSuchElementException();
      }
      return new Tuple2<>(left, rights.next());
    }

    @Override
    public void forEachRemaining(Consumer<? super Object> action) {
      rights.forEachRemaining(right -> action.accept(new Tuple2<>(left, right)));
      lefts.forEachRemaining(
          each ->
              inputs.open(1).forEachRemaining(right -> action.accept(new Tuple2<>(each, right))));
    }
  }
}
