package bulti.executor.records;

import bulti.core.bytes.ByteOutput;
import bulti.core.bytes.Codec;
import bulti.core.bytes.CodecProvider;
import bulti.core.codec.Codecs;
import bulti.core.codec.MemoryClassTable;
import bulti.core.settings.Settings;
import bulti.core.task.TaskMetrics;
import bulti.executor.disk.Compression;
import bulti.executor.disk.LocalDirs;
import bulti.executor.memory.MemoryBudget;
import bulti.executor.memory.TaskMemory;
import bulti.executor.table.EncodedKey;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;
import scala.Tuple2;

/** One task's workspace over a real folder, with a budget of the test's choosing. */
public final class Workbench implements Workspace.Lifetime, AutoCloseable {
  public static final long TINY = 128 << 10;
  public static final long AMPLE = 1 << 30;

  public static final CodecProvider CODECS =
      new Codecs(Settings.DEFAULTS, Workbench.class.getClassLoader(), new MemoryClassTable());

  public final MemoryBudget budget;
  public final Workspace workspace;
  public boolean cachesObjects = true;
  private final Deque<AutoCloseable> cleanups = new ArrayDeque<>();

  public Workbench(long budgetBytes) throws IOException {
    this(budgetBytes, 1, 0);
  }

  /** As one of several slots, in a heap that large groups may use beyond the budget. */
  public Workbench(long budgetBytes, int slots, long heap) throws IOException {
    budget = new MemoryBudget(budgetBytes, slots, heap);
    LocalDirs scratch = LocalDirs.below(List.of(Path.of(System.getProperty("java.io.tmpdir"))));
    workspace =
        new Workspace(
            CODECS,
            new TaskMemory(budget),
            scratch,
            new TaskMetrics(),
            Compression.IF_HALVED,
            this);
  }

  /** The pairs as a shuffle for a table would deliver them. */
  public PairInput stored(List<? extends Tuple2<?, ?>> pairs) {
    Codec codec = CODECS.newCodec();
    EncodedKey key = new EncodedKey(codec);
    ByteOutput out = new ByteOutput(64);
    for (Tuple2<?, ?> pair : pairs) {
      key.set(pair._1());
      key.writeTo(out);
      Fields.write(pair._2(), codec, out);
    }
    Iterator<ByteOutput> frames =
        (pairs.isEmpty() ? List.<ByteOutput>of() : List.of(out)).iterator();
    return new PairInput.Stored(
        new PairReader(
            records -> {
              boolean any = frames.hasNext();
              if (any) {
                records.reset(frames.next().array(), 0, out.size());
              }
              return any;
            }));
  }

  public static PairInput live(List<? extends Tuple2<?, ?>> pairs) {
    return new PairInput.Live(new ArrayList<Object>(pairs).iterator());
  }

  public static List<Tuple2<?, ?>> pairs(Iterator<Object> records) {
    List<Tuple2<?, ?>> pairs = new ArrayList<>();
    records.forEachRemaining(record -> pairs.add((Tuple2<?, ?>) record));
    return pairs;
  }

  public List<Path> files() throws IOException {
    try (Stream<Path> files = Files.list(workspace.scratch().folders().get(0))) {
      return files.sorted().toList();
    }
  }

  public void endTask() {
    try {
      while (!cleanups.isEmpty()) {
        cleanups.pop().close();
      }
    } catch (Exception e) {
      throw new AssertionError(e);
    }
    workspace.memory().close();
  }

  @Override
  public boolean cachesObjects() {
    return cachesObjects;
  }

  @Override
  public void checkCancelled() {}

  @Override
  public void onCompletion(AutoCloseable cleanup) {
    cleanups.push(cleanup);
  }

  @Override
  public void close() {
    endTask();
    workspace.scratch().close();
  }
}
