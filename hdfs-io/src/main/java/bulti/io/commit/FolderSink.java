package bulti.io.commit;

import bulti.core.plan.Sink;
import bulti.core.task.TaskScope;
import java.io.IOException;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/** A sink that holds an {@link OutputFolder}, in which a failed attempt leaves nothing. */
abstract class FolderSink implements Sink {
  private static final long serialVersionUID = 1;

  final OutputFolder folder;

  FolderSink(OutputFolder folder) {
    this.folder = folder;
  }

  /** Names the place where this attempt writes. */
  abstract String receiptFor(TaskScope scope);

  /** Writes at the receipt's place, and says whether there is anything to publish. */
  abstract boolean writeAt(String receipt, Iterator<@Nullable Object> records, TaskScope scope)
      throws IOException;

  @Override
  public final void open() throws IOException {
    folder.vacate();
    folder.claim();
  }

  @Override
  public final String write(Iterator<@Nullable Object> records, TaskScope scope)
      throws IOException {
    String receipt = receiptFor(scope);
    try {
      return writeAt(receipt, records, scope) ? receipt : "";
    } catch (Throwable failure) {
      folder.discard(receipt, failure);
      throw failure;
    }
  }

  @Override
  public final boolean allowsRewrite() {
    return true;
  }

  @Override
  public final void abort() throws IOException {
    folder.abort();
  }
}
