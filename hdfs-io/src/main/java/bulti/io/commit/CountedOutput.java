package bulti.io.commit;

import bulti.core.task.TaskMetrics;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;

/** A file whose bytes count as its task's output. */
class CountedOutput extends FilterOutputStream {
  private final TaskMetrics metrics;

  CountedOutput(OutputStream file, TaskMetrics metrics) {
    super(file);
    this.metrics = metrics;
  }

  @Override
  public void write(int value) throws IOException {
    out.write(value);
    metrics.outputBytes++;
  }

  @Override
  public void write(byte[] bytes, int at, int length) throws IOException {
    out.write(bytes, at, length);
    metrics.outputBytes += length;
  }
}
