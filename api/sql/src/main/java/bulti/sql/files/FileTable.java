package bulti.sql.files;

import bulti.core.function.Rethrow;
import bulti.core.plan.PlanNode;
import bulti.io.store.Store;
import bulti.io.store.Store.Entry;
import bulti.operators.ApiCall;
import bulti.sql.error.SqlException;
import bulti.sql.files.format.DataFiles;
import bulti.sql.files.format.FileFormat;
import bulti.sql.files.format.FormatOptions;
import bulti.sql.files.format.Projection;
import bulti.sql.files.text.TextFormat;
import bulti.sql.plan.ScanRequest;
import bulti.sql.plan.TableSource;
import bulti.sql.type.SqlField;
import bulti.sql.type.SqlStruct;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** The files at some paths, as they were when they were listed, seen as one table. */
public final class FileTable implements TableSource {
  private final FileFormat format;
  private final FormatOptions options;
  private final List<String> paths;
  private final Store store;
  private final Set<String> named;

  /** The columns that files hold, which are the table's first. */
  private final SqlStruct stored;

  private final SqlStruct schema;

  /** The partition columns, and their positions in the schema. */
  private final List<Integer> positions = new ArrayList<>();

  private final List<SqlField> fromFolders;

  /** Null from a save that changed the files until they are needed again. */
  private @Nullable Contents contents;

  /** The files, and each folder's values of the partition columns. */
  private record Contents(List<Entry> files, Map<String, @Nullable Object[]> folderValues) {}

  FileTable(
      ApiCall call,
      FileFormat format,
      FormatOptions options,
      List<String> paths,
      @Nullable SqlStruct given)
      throws IOException {
    this.format = format;
    this.options = options;
    this.paths = List.copyOf(paths);
    this.store = call.hadoop().storeFor(paths);
    FileListing listing = new FileListing(store, paths, options);
    PartitionFolders folders = new PartitionFolders(store, listing, options);
    this.named = listing.named();
    this.fromFolders = folders.columns(given);
    this.contents = new Contents(folders.files(), folders.values(fromFolders));
    this.stored =
        given == null
            ? infer(call)
            : new SqlStruct(
                given.asNullable().fields().stream()
                    .filter(field -> !fromFolders.contains(field))
                    .toList());
    Schemas.requireStorable(stored, format, options.session());

    List<SqlField> fields = new ArrayList<>(stored.fields());
    for (SqlField column : fromFolders) {
      int position = Schemas.indexOf(fields, column.name(), options.session());
      positions.add(position < 0 ? fields.size() : position);
      if (position < 0) {
        fields.add(column);
      } else {
        fields.set(position, column);
      }
    }
    this.schema = new SqlStruct(fields);
  }

  @Override
  public SqlStruct schema() {
    return schema;
  }

  @Override
  public PlanNode scan(ApiCall call, ScanRequest request) {
    // The files of a folder share one blank row, and one answer from the filter.
    Map<String, Optional<@Nullable Object[]>> blanks = new HashMap<>();
    List<DataFiles.DataFile> wanted = new ArrayList<>();
    Contents now = contents();
    for (Entry file : now.files()) {
      blanks
          .computeIfAbsent(
              FileListing.folderOf(file.path()),
              folder -> blankRow(now.folderValues().getOrDefault(folder, new Object[0]), request))
          .ifPresent(blank -> wanted.add(new DataFiles.DataFile(file, blank)));
    }
    return format.read(
        call,
        new DataFiles(store, wanted, options.settings()),
        Projection.of(stored, request, partitionColumns()));
  }

  @Override
  public Set<Integer> partitionColumns() {
    return Set.copyOf(positions);
  }

  @Override
  public long sizeInBytes() {
    return contents().files().stream().mapToLong(Entry::length).sum();
  }

  @Override
  public String description() {
    return format.name() + " " + StringUtils.abbreviate(String.join(", ", paths), 200);
  }

  /** The lines of text files as plain strings, with no row around them. Null for another format. */
  public @Nullable PlanNode lines(ApiCall call) {
    return format instanceof TextFormat text ? text.lines(call, allFiles()).strings() : null;
  }

  public List<String> files() {
    return contents().files().stream().map(Entry::path).toList();
  }

  /**
   * Tells the table of a save, and returns whether its folder holds any of the table's paths. If
   * so, they are listed again when they are next read.
   */
  public synchronized boolean refreshIfWithin(String folder) {
    boolean changed = named.stream().anyMatch(path -> (path + "/").startsWith(folder + "/"));
    if (changed) {
      contents = null;
    }
    return changed;
  }

  private synchronized Contents contents() {
    if (contents == null) {
      try {
        PartitionFolders folders =
            new PartitionFolders(store, new FileListing(store, paths, options), options);
        if (!folders.files().isEmpty() && !folders.columns(schema).equals(fromFolders)) {
          throw SqlException.analysis(
              "CONFLICTING_PARTITION_COLUMN_NAMES",
              paths + " was saved again with other partition columns. Read it anew.");
        }
        contents = new Contents(folders.files(), folders.values(fromFolders));
      } catch (IOException e) {
        throw Rethrow.unchecked(e);
      }
    }
    return contents;
  }

  private SqlStruct infer(ApiCall call) {
    if (contents().files().isEmpty() && !(format instanceof TextFormat)) {
      throw SqlException.analysis(
          "UNABLE_TO_INFER_SCHEMA",
          "Unable to infer schema for "
              + format.name()
              + ": there are no files in "
              + paths
              + ". Give a schema, or for files in subfolders set the option recursiveFileLookup.");
    }
    return format.infer(call, allFiles());
  }

  private DataFiles allFiles() {
    Object[] blank = {};
    return new DataFiles(
        store,
        contents().files().stream().map(file -> new DataFiles.DataFile(file, blank)).toList(),
        options.settings());
  }

  /** Empty if the request wants no rows of the folder. */
  private Optional<@Nullable Object[]> blankRow(@Nullable Object[] values, ScanRequest request) {
    @Nullable Object[] whole = new Object[schema.size()];
    for (int i = 0; i < positions.size(); i++) {
      whole[positions.get(i)] = values[i];
    }
    if (!request.partitionFilter().test(whole)) {
      return Optional.empty();
    }
    @Nullable Object[] blank = new Object[request.columns().size()];
    Arrays.setAll(blank, slot -> whole[request.columns().get(slot)]);
    return Optional.of(blank);
  }
}
