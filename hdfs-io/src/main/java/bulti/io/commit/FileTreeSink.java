package bulti.io.commit;

import bulti.core.task.TaskMetrics;
import bulti.core.task.TaskScope;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A sink whose partitions each write any number of files, in any subfolders. */
public abstract class FileTreeSink extends FolderSink {
  private static final long serialVersionUID = 1;

  protected FileTreeSink(OutputFolder folder) {
    super(folder);
  }

  /** Writes a partition's files, under names that no other partition uses. */
  protected abstract void write(
      Iterator<@Nullable Object> records, TaskFiles files, TaskScope scope) throws IOException;

  @Override
  final String receiptFor(TaskScope scope) {
    return folder.treeReceipt(scope.identity());
  }

  @Override
  final boolean writeAt(String receipt, Iterator<@Nullable Object> records, TaskScope scope)
      throws IOException {
    TaskFiles files = new TaskFiles(folder, receipt, scope.metrics());
    try (Closeable unused = files::closeAll) {
      write(records, files, scope);
    }
    folder.requireHeld();
    return files.any;
  }

  @Override
  public final void commit(List<String> receipts) throws IOException {
    folder.commit(receipts, false);
  }

  /** The files of one attempt. Those that are left open are closed when it ends. */
  public static final class TaskFiles {
    private final OutputFolder folder;
    private final String receipt;
    private final TaskMetrics metrics;
    private final Set<OutputStream> open = new HashSet<>();
    private boolean any;

    private TaskFiles(OutputFolder folder, String receipt, TaskMetrics metrics) {
      this.folder = folder;
      this.receipt = receipt;
      this.metrics = metrics;
    }

    /** Creates the file that is to be published at this path below the output's folder. */
    public OutputStream create(String path) throws IOException {
      if (!Staging.staysWithin(path) || (path + "/").startsWith(Staging.NAME + "/")) {
        throw new IOException("\"" + path + "\" is no name for a file within the output's folder.");
      }
      OutputStream file =
          new CountedOutput(folder.createWithFolders(receipt + path), metrics) {
            @Override
            public void close() throws IOException {
              open.remove(this);
              super.close();
            }
          };
      any = true;
      open.add(file);
      return file;
    }

    private void closeAll() throws IOException {
      IOException failure = null;
      for (OutputStream file : List.copyOf(open)) {
        try {
          file.close();
        } catch (IOException e) {
          failure = e;
        }
      }
      if (failure != null) {
        throw failure;
      }
    }
  }
}
