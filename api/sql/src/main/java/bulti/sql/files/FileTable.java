package bulti.sql.files;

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
import java.util.Objects;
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
  private final Set<String> roots;
  private final List<Entry> files;

  /** The columns that files hold, which are the table's first. */
  private final SqlStruct stored;

  private final SqlStruct schema;

  /** The partition columns' positions in the schema, and each folder's values of them. */
  private final List<Integer> positions = new ArrayList<>();

  private final Map<String, @Nullable Object[]> folderValues;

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
    this.roots = listing.roots();
    this.files = folders.files();
    List<SqlField> fromFolders = folders.columns(given);
    this.folderValues = folders.values(fromFolders);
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
    for (Entry file : files) {
      blanks
          .computeIfAbsent(FileListing.folderOf(file.path()), folder -> blankRow(folder, request))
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
    return files.stream().mapToLong(Entry::length).sum();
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
    return files.stream().map(Entry::path).toList();
  }

  /** Whether a save into this folder may change what reading the table's paths again would give. */
  public boolean isWithin(String folder) {
    return roots.stream()
        .anyMatch(root -> (root + "/").startsWith(folder + "/") || folder.startsWith(root + "/"));
  }

  private SqlStruct infer(ApiCall call) {
    if (files.isEmpty() && !(format instanceof TextFormat)) {
      throw SqlException.analysis(
          "UNABLE_TO_INFER_SCHEMA",
          "Unable to infer schema for "
              + format.name()
              + ": there are no files in "
              + paths
              + ". Give a schema.");
    }
    return format.infer(call, allFiles());
  }

  private DataFiles allFiles() {
    Object[] blank = {};
    return new DataFiles(
        store,
        files.stream().map(file -> new DataFiles.DataFile(file, blank)).toList(),
        options.settings());
  }

  /** Empty if the request wants no rows of the folder. */
  private Optional<@Nullable Object[]> blankRow(String folder, ScanRequest request) {
    @Nullable Object[] whole = new Object[schema.size()];
    for (int i = 0; i < positions.size(); i++) {
      whole[positions.get(i)] = Objects.requireNonNull(folderValues.get(folder))[i];
    }
    if (!request.partitionFilter().test(whole)) {
      return Optional.empty();
    }
    @Nullable Object[] blank = new Object[request.columns().size()];
    Arrays.setAll(blank, slot -> whole[request.columns().get(slot)]);
    return Optional.of(blank);
  }
}
