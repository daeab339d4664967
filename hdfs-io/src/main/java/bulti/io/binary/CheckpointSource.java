package bulti.io.binary;

import bulti.core.codec.PortableStreams;
import bulti.core.plan.Source;
import bulti.core.plan.Split;
import bulti.core.task.ExecutorScope;
import bulti.core.task.TaskScope;
import bulti.io.commit.PartFileSink;
import bulti.io.read.BadInputException;
import bulti.io.read.FileRange;
import bulti.io.read.SplitReader;
import bulti.io.store.Store;
import bulti.io.store.Store.Entry;
import com.google.common.collect.Iterators;
import java.io.BufferedInputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads what a {@link CheckpointSink} wrote, in the same partitions. */
public final class CheckpointSource implements Source {
  private static final long serialVersionUID = 1;
  private static final int HEADER_BYTES = 16;

  /** Stands for a null record, since null ends a reader's records. */
  private static final Object NULL = new Object();

  private final Store store;
  private final String folder;

  public CheckpointSource(Store store, String folder) {
    this.store = store;
    this.folder = folder;
  }

  @Override
  public List<FileRange> splits() throws IOException {
    if (!store.exists(folder)) {
      throw new FileNotFoundException("There is no checkpoint at " + folder + ".");
    }
    Map<String, Entry> parts = new HashMap<>();
    boolean complete = false;
    for (Entry entry : store.list(folder)) {
      complete |= entry.name().equals("_SUCCESS");
      if (entry.name().startsWith("part-")) {
        parts.put(entry.name(), entry);
      }
    }
    if (!complete) {
      throw new IOException(folder + " is no finished checkpoint of Bulti's: it lacks _SUCCESS.");
    }
    List<FileRange> ranges = new ArrayList<>();
    int partitions = parts.containsKey(PartFileSink.partName(0)) ? partitions() : parts.size();
    while (ranges.size() < partitions) {
      String name = PartFileSink.partName(ranges.size());
      Entry part = parts.get(name);
      if (part == null) {
        throw new IOException("The checkpoint " + folder + " lacks " + name + ".");
      }
      ranges.add(FileRange.whole(part));
    }
    return ranges;
  }

  @Override
  @SuppressWarnings("NullAway") // It takes the result of any of Guava's functions for non-null.
  public Iterator<@Nullable Object> read(Split split, TaskScope scope) {
    return Iterators.transform(
        new Part((FileRange) split, scope), record -> NULL.equals(record) ? null : record);
  }

  private int partitions() throws IOException {
    String first = folder + "/" + PartFileSink.partName(0);
    try (InputStream in = store.open(first, 0)) {
      return readHeader(in, first);
    }
  }

  /** Checks a part's header, and returns the number of partitions. */
  private static int readHeader(InputStream in, String file) throws IOException {
    ByteBuffer header = ByteBuffer.wrap(in.readNBytes(HEADER_BYTES));
    if (header.limit() < HEADER_BYTES || header.getLong() != CheckpointSink.MAGIC) {
      throw new BadInputException(file + " is no checkpoint of Bulti's, or was cut short.");
    }
    int version = header.getInt();
    if (version != CheckpointSink.VERSION) {
      throw new BadInputException(
          file + " is a checkpoint of version " + version + ". Read it with a later Bulti.");
    }
    return header.getInt();
  }

  private final class Part extends SplitReader<Object> {
    private final FileRange file;
    private InputStream in = InputStream.nullInputStream();
    private Iterator<@Nullable Object> records = Collections.emptyIterator();

    Part(FileRange file, TaskScope scope) {
      super(file.path(), scope);
      this.file = file;
    }

    @Override
    protected void open() throws IOException {
      in = new BufferedInputStream(store.open(name, 0), 64 << 10);
      readHeader(in, name);
      ExecutorScope executor = scope.executor();
      records = new PortableStreams(executor.settings(), executor.loader()).read(in);
      metrics.inputBytes += file.length();
    }

    @Override
    protected @Nullable Object fetch() {
      return records.hasNext() ? Objects.requireNonNullElse(records.next(), NULL) : null;
    }

    @Override
    protected boolean isSkippable() {
      return false;
    }

    @Override
    protected void release() throws IOException {
      in.close();
    }
  }
}
