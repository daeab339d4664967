package bulti.driver.operator;

import bulti.core.function.PartitionFunction;
import bulti.core.task.TaskScope;
import java.util.Collections;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads a partition's inputs one after another, opening each only when it is reached. */
enum Concatenation implements PartitionFunction {
  FUNCTION;

  @Override
  public Iterator<@Nullable Object> apply(int partition, Inputs inputs, TaskScope scope) {
    return inputs.size() == 1 ? inputs.open(0) : new Records(inputs);
  }

  private static final class Records implements Iterator<@Nullable Object> {
    private final Inputs inputs;
    private Iterator<@Nullable Object> current = Collections.emptyIterator();
    private int opened;

    Records(Inputs inputs) {
      this.inputs = inputs;
    }

    @Override
    public boolean hasNext() {
      while (!current.hasNext()) {
        if (opened == inputs.size()) {
          return false;
        }
        current = inputs.open(opened++);
      }
      return true;
    }

    @Override
    public @Nullable Object next() {
      if (!hasNext()) {
        throw new NoSuchElementException();
      }
      return current.next();
    }

    @Override
    public void forEachRemaining(Consumer<? super @Nullable Object> action) {
      current.forEachRemaining(action);
      while (opened < inputs.size()) {
        current = inputs.open(opened++);
        current.forEachRemaining(action);
      }
    }
  }
}
