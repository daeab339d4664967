package bulti.python.worker;

import bulti.core.plan.PartitionFunction;
import bulti.core.task.TaskScope;
import java.nio.charset.StandardCharsets;
import java.util.Iterator;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * A fused run of Python steps. Its inputs' records are frames, each a {@code byte[]} that holds a
 * batch of Python's records, and so are its own. Before a shuffle they are pairs of a partition's
 * number and a frame.
 *
 * @param program the pickle, a character for each byte. A string is known to be immutable, so tasks
 *     share it where they would each get a copy of an array.
 */
public record PythonFunction(Interpreter interpreter, long id, String program)
    implements PartitionFunction {
  private static final AtomicLong IDS = new AtomicLong();

  public static PythonFunction of(Interpreter interpreter, byte[] program) {
    return new PythonFunction(
        interpreter, IDS.getAndIncrement(), new String(program, StandardCharsets.ISO_8859_1));
  }

  @Override
  public Iterator<@Nullable Object> apply(int partition, Inputs inputs, TaskScope scope) {
    return new WorkerTask(this, partition, inputs, scope);
  }

  byte[] pickle() {
    return program.getBytes(StandardCharsets.ISO_8859_1);
  }
}
