package bulti.operators;

import bulti.core.function.Chain;
import bulti.core.plan.PartitionFunction;
import bulti.core.task.TaskScope;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/** Reads a partition's inputs one after another, opening each only when it is reached. */
enum Concatenation implements PartitionFunction {
  FUNCTION;

  @Override
  public Iterator<@Nullable Object> apply(int partition, Inputs inputs, TaskScope scope) {
    return inputs.size() == 1 ? inputs.open(0) : new Chain(inputs.size(), inputs::open, null);
  }
}
