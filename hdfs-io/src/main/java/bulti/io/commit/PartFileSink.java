package bulti.io.commit;

import bulti.core.task.TaskScope;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A sink that writes one file for each partition. */
public abstract class PartFileSink extends FolderSink {
  private static final long serialVersionUID = 1;

  protected PartFileSink(OutputFolder folder) {
    super(folder);
  }

  /** The name of a partition's file, without an extension. */
  public static String partName(int partition) {
    String digits = Integer.toString(partition);
    return "part-" + "0".repeat(Math.max(0, 5 - digits.length())) + digits;
  }

  protected String extension() {
    return "";
  }

  /** Writes the file's content. */
  protected abstract void write(
      Iterator<@Nullable Object> records, OutputStream file, TaskScope scope) throws IOException;

  @Override
  final String receiptFor(TaskScope scope) {
    return folder.fileReceipt(
        partName(scope.identity().partition()) + extension(), scope.identity());
  }

  @Override
  final boolean writeAt(String receipt, Iterator<@Nullable Object> records, TaskScope scope)
      throws IOException {
    try (OutputStream file = new CountedOutput(folder.create(receipt), scope.metrics())) {
      write(records, file, scope);
    }
    folder.confirmCreated();
    return true;
  }

  @Override
  public final void commit(List<String> receipts) throws IOException {
    folder.commit(receipts, true);
  }
}
