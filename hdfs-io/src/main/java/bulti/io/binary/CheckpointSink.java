package bulti.io.binary;

import bulti.core.codec.PortableStreams;
import bulti.core.function.Rethrow;
import bulti.core.task.ExecutorScope;
import bulti.core.task.TaskScope;
import bulti.io.commit.OutputFolder;
import bulti.io.commit.PartFileSink;
import java.io.BufferedOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/** Writes each partition to a file: a header, then a portable stream of its records. */
public final class CheckpointSink extends PartFileSink {
  private static final long serialVersionUID = 1;

  /** {@code BULTICKP}, which the version and the number of partitions follow, 32 bits each. */
  static final long MAGIC = 0x42554C5449434B50L;

  static final int VERSION = 1;

  public CheckpointSink(OutputFolder folder) {
    super(folder);
  }

  @Override
  protected void write(Iterator<@Nullable Object> records, OutputStream file, TaskScope scope)
      throws IOException {
    DataOutputStream out = new DataOutputStream(new BufferedOutputStream(file, 64 << 10));
    out.writeLong(MAGIC);
    out.writeInt(VERSION);
    out.writeInt(scope.partitions());
    ExecutorScope executor = scope.executor();
    PortableStreams.Writer writer =
        new PortableStreams(executor.settings(), executor.loader()).newWriter(out);
    records.forEachRemaining(
        record -> {
          try {
            writer.write(record);
          } catch (IOException e) {
            throw Rethrow.unchecked(e);
          }
          scope.metrics().outputRecords++;
        });
    writer.finish();
    out.flush();
  }
}
