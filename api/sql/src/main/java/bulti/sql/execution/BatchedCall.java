package bulti.sql.execution;

import bulti.core.function.Cursor;
import bulti.core.plan.PartitionFunction;
import bulti.core.task.TaskScope;
import bulti.sql.term.Evaluators;
import bulti.sql.term.Operation;
import bulti.sql.term.RowEvaluator;
import java.util.Iterator;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;

/** Appends a batched function's result to each row. The rows wait while it reads ahead. */
final class BatchedCall implements PartitionFunction {
  private static final long serialVersionUID = 1;

  private final RowEvaluator[] arguments;
  private final Operation.Streamed.Bodies bodies;

  BatchedCall(RowEvaluator[] arguments, Operation.Streamed.Bodies bodies) {
    this.arguments = arguments;
    this.bodies = bodies;
  }

  @Override
  public Iterator<@Nullable Object> apply(int partition, Inputs inputs, TaskScope scope)
      throws Exception {
    Iterator<@Nullable Object[]> rows = Rows.of(inputs.open(0));
    // The function may take its arguments on a thread of its own.
    Queue<@Nullable Object[]> waiting = new ConcurrentLinkedQueue<>();
    Cursor given =
        new Cursor() {
          @Override
          protected Object advance() {
            if (!rows.hasNext()) {
              return END;
            }
            @Nullable Object[] row = rows.next();
            waiting.add(row);
            return Evaluators.evaluateAll(arguments, row);
          }
        };
    Iterator<? extends @Nullable Object> results = bodies.in(partition).call(Rows.of(given), scope);
    return new Cursor() {
      @Override
      protected Object advance() {
        if (!results.hasNext()) {
          return END;
        }
        @Nullable Object[] result = {results.next()};
        return Rows.joined(waiting.remove(), result);
      }
    };
  }
}
