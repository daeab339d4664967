package bulti.sql.files;

import bulti.core.log.Log;
import bulti.io.store.Store;
import bulti.io.store.Store.Entry;
import bulti.sql.error.SqlException;
import bulti.sql.files.format.FileSettings;
import bulti.sql.files.format.FormatOptions;
import bulti.sql.files.format.InferredTypes;
import bulti.sql.type.Primitive;
import bulti.sql.type.SqlDecimal;
import bulti.sql.type.SqlField;
import bulti.sql.type.SqlStruct;
import bulti.sql.type.SqlType;
import bulti.sql.value.Casts;
import bulti.sql.value.DateTimes;
import com.google.common.primitives.Doubles;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** The columns that folders such as {@code year=2024/city=Oslo} give the files within them. */
final class PartitionFolders {
  private static final Pattern DATE = Pattern.compile("\\d{4}-\\d\\d-\\d\\d");
  private static final Pattern TIMESTAMP =
      Pattern.compile("\\d{4}-\\d\\d-\\d\\d \\d\\d:\\d\\d:\\d\\d(\\.\\d)?");

  private final FormatOptions options;
  private final List<String> names = new ArrayList<>();

  /** For each folder that has files and columns, the columns' values as text. */
  private final Map<String, List<@Nullable String>> texts = new LinkedHashMap<>();

  private final List<Entry> files;
  private @Nullable String base;

  PartitionFolders(Store store, FileListing listing, FormatOptions options) throws IOException {
    this.options = options;
    if (options.flag("recursiveFileLookup", false)) {
      files = listing.files();
      return;
    }
    Set<String> bases = bases(store, listing);
    listing.files().stream()
        .map(file -> FileListing.folderOf(file.path()))
        .distinct()
        .forEach(folder -> parse(folder, bases));
    Predicate<Entry> isRead =
        names.isEmpty()
            ? listing::isNamed
            : file -> texts.containsKey(FileListing.folderOf(file.path()));
    files = listing.files().stream().filter(isRead).toList();
    listing.files().stream()
        .filter(isRead.negate())
        .findFirst()
        .ifPresent(file -> warnOfSkipped(file, listing.files().size() - files.size() - 1));
  }

  /** The files that belong to the table. */
  List<Entry> files() {
    return files;
  }

  /** With the types that a given schema has for them, or else those that their values suggest. */
  List<SqlField> columns(@Nullable SqlStruct given) {
    List<SqlField> columns = new ArrayList<>();
    for (String name : names) {
      SqlField field =
          (given == null ? SqlStruct.of() : given)
              .fields().stream()
                  .filter(each -> options.session().isSameName(each.name(), name))
                  .findFirst()
                  .orElseGet(() -> new SqlField(name, infer(columns.size()), true));
      columns.add(field.asNullable());
    }
    return columns;
  }

  /** For each folder with files, its values of these columns. */
  Map<String, @Nullable Object[]> values(List<SqlField> columns) {
    Map<String, @Nullable Object[]> values = new HashMap<>();
    texts.forEach(
        (folder, row) -> {
          @Nullable Object[] cast = new Object[columns.size()];
          Arrays.setAll(cast, i -> value(row.get(i), columns.get(i), folder));
          values.put(folder, cast);
        });
    return values;
  }

  private Set<String> bases(Store store, FileListing listing) throws IOException {
    String given = options.find("basePath");
    if (given == null) {
      return listing.roots();
    }
    String folder = StringUtils.stripEnd(store.qualify(given), "/");
    for (String root : listing.roots()) {
      if (!(root + "/").startsWith(folder + "/")) {
        throw FormatOptions.invalid("basePath", given, "a folder that holds " + root);
      }
    }
    return Set.of(folder);
  }

  /** Its columns are the last unbroken run of names with an equals sign, below a base. */
  private void parse(String folder, Set<String> bases) {
    List<String> found = new ArrayList<>();
    List<@Nullable String> values = new ArrayList<>();
    String path = folder;
    for (; !bases.contains(path) && path.contains("/"); path = FileListing.folderOf(path)) {
      String[] parts = path.substring(path.lastIndexOf('/') + 1).split("=", 2);
      if (parts.length == 2) {
        if (parts[0].isEmpty() || parts[1].isEmpty()) {
          throw conflict("EMPTY_PARTITION_COLUMN_VALUE", path + " lacks a name or a value.");
        }
        found.add(0, FolderNames.unescape(parts[0]));
        values.add(
            0, parts[1].equals(FolderNames.NO_VALUE) ? null : FolderNames.unescape(parts[1]));
      } else if (!found.isEmpty()) {
        break;
      }
    }
    if (!found.isEmpty()) {
      requireAlike(folder, path, found);
      texts.put(folder, values);
    }
  }

  private void requireAlike(String folder, String itsBase, List<String> found) {
    if (base == null) {
      base = itsBase;
      names.addAll(found);
    } else if (!base.equals(itsBase)) {
      throw conflict(
          "CONFLICTING_DIRECTORY_STRUCTURES",
          "Both " + base + " and " + itsBase + " hold partition folders.");
    } else if (!options.session().isSameName(String.join("/", names), String.join("/", found))) {
      throw conflict(
          "CONFLICTING_PARTITION_COLUMN_NAMES",
          folder
              + " has the partition columns "
              + found
              + ", and "
              + texts.keySet().iterator().next()
              + " has "
              + names
              + ".");
    }
  }

  private SqlType infer(int column) {
    if (!options.settings().get(FileSettings.INFER_FOLDER_TYPES)) {
      return Primitive.STRING;
    }
    return texts.values().stream()
        .map(values -> values.get(column))
        .filter(Objects::nonNull)
        .map(PartitionFolders::typeOf)
        .reduce(Primitive.NULL, PartitionFolders::join);
  }

  private static SqlType typeOf(String text) {
    if (DATE.matcher(text).matches()) {
      return DateTimes.parseDate(text) == null ? Primitive.STRING : Primitive.DATE;
    } else if (TIMESTAMP.matcher(text).matches()) {
      return DateTimes.parseTimestamp(text, ZoneOffset.UTC) == null
          ? Primitive.STRING
          : Primitive.TIMESTAMP;
    }
    try {
      long whole = Long.parseLong(text);
      return whole == (int) whole ? Primitive.INTEGER : Primitive.LONG;
    } catch (NumberFormatException notLong) {
      if (Doubles.tryParse(text) == null) {
        return Primitive.STRING;
      }
    }
    boolean isDecimal =
        text.matches("[+-]?[\\d.]+([eE][+-]?\\d{1,4})?") && new BigDecimal(text).scale() <= 0;
    return isDecimal ? InferredTypes.holding(new BigDecimal(text)) : Primitive.DOUBLE;
  }

  /** A double cannot hold every long or decimal, and a folder's value must lose nothing. */
  private static SqlType join(SqlType one, SqlType other) {
    SqlType widest = InferredTypes.widest(one, other);
    if (one.isDateTime() && other.isDateTime() && one != other) {
      return Primitive.TIMESTAMP;
    }
    boolean loses =
        Stream.of(one, other)
            .anyMatch(type -> type == Primitive.LONG || type instanceof SqlDecimal);
    return widest == Primitive.DOUBLE && loses ? Primitive.STRING : widest;
  }

  private @Nullable Object value(@Nullable String text, SqlField column, String folder) {
    try {
      return text == null
          ? null
          : Casts.of(Primitive.STRING, column.type(), options.zone()).apply(text);
    } catch (SqlException e) {
      throw SqlException.runtime(
          "INVALID_PARTITION_VALUE",
          folder
              + " gives the column "
              + column.name()
              + " the value '"
              + text
              + "', which is no "
              + column.type().sql()
              + ".");
    }
  }

  private void warnOfSkipped(Entry file, int more) {
    Log.of(PartitionFolders.class)
        .warn(
            "Skipping "
                + file.path()
                + (more == 0 ? "" : " and " + more + " more")
                + (names.isEmpty()
                    ? ", in a folder within a folder."
                    : ", outside the partition folders.")
                + " To read every file, set the option recursiveFileLookup to true.");
  }

  private static SqlException conflict(String condition, String problem) {
    return SqlException.runtime(
        condition,
        problem + " Read each table by itself, or set the option basePath or recursiveFileLookup.");
  }
}
