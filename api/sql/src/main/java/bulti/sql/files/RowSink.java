package bulti.sql.files;

import bulti.core.function.Cursor;
import bulti.core.function.Rethrow;
import bulti.core.task.TaskScope;
import bulti.io.commit.FileTreeSink;
import bulti.io.commit.OutputFolder;
import bulti.io.commit.PartFileSink;
import bulti.sql.files.format.RowWriter;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/**
 * Writes each partition's rows as a file in each partition folder that they belong to.
 *
 * <p>The first folders that a task meets get their rows as they come. Only the rows of further
 * folders are sorted, so that few files are open at once and no folder gets a second file.
 */
final class RowSink extends FileTreeSink {
  private static final long serialVersionUID = 1;
  private static final int ROWS_BETWEEN_CHECKS = 256;

  /** The tasks that are writing in this JVM. They share a quarter of its heap for row groups. */
  private static final AtomicInteger WRITING = new AtomicInteger();

  private final RowWriter.Factory writers;
  private final Division division;
  private final long mostRows;
  private final String job = UUID.randomUUID().toString();

  /** With at most {@code mostRows} in a file, if that is positive. */
  RowSink(OutputFolder folder, RowWriter.Factory writers, Division division, long mostRows) {
    super(folder);
    this.writers = writers;
    this.division = division;
    this.mostRows = mostRows > 0 ? mostRows : Long.MAX_VALUE;
  }

  @Override
  protected void write(Iterator<@Nullable Object> records, TaskFiles files, TaskScope scope)
      throws IOException {
    Task task = new Task(files, scope);
    WRITING.incrementAndGet();
    try {
      if (division.isWhole()) {
        task.writeAll(records);
      } else {
        task.writeDivided(records);
      }
    } finally {
      WRITING.decrementAndGet();
    }
  }

  private final class Task {
    private final TaskFiles files;
    private final TaskScope scope;
    private final List<Series> open = new ArrayList<>();
    private final Map<Object, Series> byKey = new HashMap<>();
    private final Map<String, Series> byFolder = new HashMap<>();
    private final int mostOpen = writers.mostOpenFiles();

    Task(TaskFiles files, TaskScope scope) {
      this.files = files;
      this.scope = scope;
    }

    /** The first partition leaves a file even without rows, from which the schema can be read. */
    void writeAll(Iterator<@Nullable Object> records) throws IOException {
      Series only = start("");
      if (scope.identity().partition() == 0) {
        only.nextFile();
      }
      records.forEachRemaining(row -> only.add((Object[]) Objects.requireNonNull(row)));
      closeAll();
    }

    void writeDivided(Iterator<@Nullable Object> records) throws IOException {
      Cursor others =
          new Cursor() {
            @Override
            protected Object advance() {
              while (records.hasNext()) {
                Tuple2<String, Object> other =
                    writeIfOpen((Object[]) Objects.requireNonNull(records.next()));
                if (other != null) {
                  return other;
                }
              }
              return END;
            }
          };
      Iterator<@Nullable Object> sorted = others.hasNext() ? scope.sortedByKey(others) : others;
      Series current = null;
      while (sorted.hasNext()) {
        Tuple2<?, ?> pair = (Tuple2<?, ?>) Objects.requireNonNull(sorted.next());
        if (current == null || !current.folder.equals(pair._1())) {
          closeAll();
          current = start((String) pair._1());
        }
        current.add((Object[]) pair._2());
      }
      closeAll();
    }

    /** Writes the row, or else returns its folder and the values for the file. */
    private @Nullable Tuple2<String, Object> writeIfOpen(@Nullable Object[] row) {
      Object key = division.key(row);
      Series series = byKey.get(key);
      if (series == null) {
        // Two keys may have one folder, as null and the empty string do.
        String folder = division.folder(row);
        series = byFolder.get(folder);
        if (series == null && open.size() == mostOpen) {
          return new Tuple2<>(folder, division.stored(row));
        } else if (series == null) {
          series = start(folder);
          byFolder.put(folder, series);
          byKey.put(key, series);
        }
      }
      series.add(division.stored(row));
      return null;
    }

    private Series start(String folder) {
      Series series = new Series(folder);
      open.add(series);
      return series;
    }

    private void closeAll() throws IOException {
      for (Series series : open) {
        series.closeFile();
      }
      open.clear();
    }

    private void limitMemory() throws IOException {
      if (scope.isCancelled()) {
        throw new CancellationException("The task was cancelled while it wrote.");
      }
      List<RowWriter> busy =
          open.stream().map(series -> series.writer).filter(Objects::nonNull).toList();
      long mostBuffered = Runtime.getRuntime().maxMemory() / 4 / WRITING.get();
      if (busy.stream().mapToLong(RowWriter::bufferedBytes).sum() > mostBuffered) {
        Collections.max(busy, Comparator.comparingLong(RowWriter::bufferedBytes)).flush();
      }
    }

    /** This task's files in one folder, of which the last is open. */
    private final class Series {
      final String folder;
      @Nullable RowWriter writer;
      private int begun;
      private long rows;

      Series(String folder) {
        this.folder = folder;
      }

      void add(@Nullable Object[] row) {
        try {
          (writer == null || rows == mostRows ? nextFile() : writer).write(row);
          rows++;
          if (++scope.metrics().outputRecords % ROWS_BETWEEN_CHECKS == 0) {
            limitMemory();
          }
        } catch (IOException e) {
          throw Rethrow.unchecked(e);
        }
      }

      RowWriter nextFile() throws IOException {
        closeFile();
        String name =
            PartFileSink.partName(scope.identity().partition())
                + "-"
                + job
                + (folder.isEmpty() ? "-c" : ".c")
                + StringUtils.leftPad(Integer.toString(begun++), 3, '0')
                + writers.extension();
        writer = writers.open(files.create(folder + name));
        rows = 0;
        return writer;
      }

      void closeFile() throws IOException {
        if (writer != null) {
          writer.close();
          writer = null;
        }
      }
    }
  }
}
