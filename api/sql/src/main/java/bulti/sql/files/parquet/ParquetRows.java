package bulti.sql.files.parquet;

import bulti.core.settings.Settings;
import bulti.core.task.TaskScope;
import bulti.io.read.FileRange;
import bulti.io.read.SplitReader;
import bulti.io.store.Store;
import bulti.sql.error.SqlException;
import bulti.sql.files.format.DataFiles;
import bulti.sql.files.format.FileSettings;
import bulti.sql.files.format.FormatOptions;
import bulti.sql.files.format.Projection;
import bulti.sql.setting.SqlOptions;
import bulti.sql.type.SqlField;
import java.io.IOException;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.parquet.hadoop.metadata.ColumnPath;
import org.apache.parquet.hadoop.metadata.FileMetaData;
import org.apache.parquet.schema.PrimitiveType;
import org.jspecify.annotations.Nullable;

/** Reads the wanted columns of the row groups in a range. */
final class ParquetRows implements DataFiles.RangeReader {
  private static final long serialVersionUID = 1;

  private final Store store;
  private final Projection projection;
  private final Calendars calendars;
  private final ParquetTypes types;
  private final SqlOptions session;
  private final Settings skips;
  private final boolean filters;

  ParquetRows(Store store, Projection projection, FormatOptions options) {
    this.store = store;
    this.projection = projection;
    this.calendars = Calendars.forReading(options);
    this.types = ParquetTypes.of(options.settings());
    this.session = options.session();
    this.skips = options.skips();
    this.filters = options.settings().get(FileSettings.PARQUET_FILTERS);
  }

  @Override
  public Iterator<?> read(FileRange range, @Nullable Object[] blank, TaskScope scope) {
    return new Reading(range, blank, scope).skipping(skips);
  }

  private final class Reading extends SplitReader<Object> {
    private final FileRange range;
    private final @Nullable Object[] blank;
    private final int[] columns = projection.columns();
    private final int[] slots = new int[columns.length];
    private final Assembly.Assembler[] values = new Assembly.Assembler[columns.length];
    private final RowGroupFilter filter = new RowGroupFilter();
    private List<ColumnCursor> cursors = List.of();
    private @Nullable ParquetFileReader file;
    private int nextGroup;
    private long leftInGroup;

    Reading(FileRange range, @Nullable Object[] blank, TaskScope scope) {
      super(range.path(), scope);
      this.range = range;
      this.blank = blank;
    }

    @Override
    protected void open() throws IOException {
      file = new StoredFile(store, range).open();
      FileMetaData footer = file.getFileMetaData();
      Calendars written = calendars.of(footer.getKeyValueMetaData());
      Assembly assembly = new Assembly(name, footer.getSchema(), written, session, types);
      for (int i = 0; i < columns.length; i++) {
        SqlField field = projection.schema().field(columns[i]);
        slots[i] = projection.slots()[columns[i]];
        values[i] = assembly.column(field);
        if (filters
            && assembly.find(footer.getSchema(), field.name()) instanceof PrimitiveType stored) {
          filter.add(columns[i], field.type(), stored, written);
        }
      }
      cursors = assembly.cursors();
      file.setRequestedSchema(cursors.stream().map(ColumnCursor::column).toList());
    }

    @Override
    protected @Nullable Object fetch() throws IOException {
      if (leftInGroup == 0 && !startGroup(Objects.requireNonNull(file))) {
        return null;
      }
      leftInGroup--;
      @Nullable Object[] row = blank.clone();
      for (int i = 0; i < values.length; i++) {
        row[slots[i]] = values[i].next();
      }
      return row;
    }

    /** A value that does not fit its type is no damage to the file. */
    @Override
    protected boolean isDamage(Throwable failure) {
      return !(failure instanceof SqlException) && super.isDamage(failure);
    }

    @Override
    protected void release() throws IOException {
      if (file != null) {
        file.close();
      }
    }

    private boolean startGroup(ParquetFileReader open) throws IOException {
      while (nextGroup < open.getRowGroups().size()) {
        BlockMetaData group = open.getRowGroups().get(nextGroup++);
        if (group.getRowCount() > 0
            && projection.filters().stream().noneMatch(each -> filter.excludes(group, each))) {
          leftInGroup = group.getRowCount();
          if (!cursors.isEmpty()) {
            load(group, open.readRowGroup(nextGroup - 1));
          }
          return true;
        }
      }
      return false;
    }

    private void load(BlockMetaData group, PageReadStore pages) throws IOException {
      Set<ColumnPath> read = new HashSet<>();
      for (ColumnCursor cursor : cursors) {
        cursor.start(pages);
        read.add(ColumnPath.get(cursor.column().getPath()));
      }
      for (ColumnChunkMetaData chunk : group.getColumns()) {
        metrics.inputBytes += read.contains(chunk.getPath()) ? chunk.getTotalSize() : 0;
      }
    }
  }
}
