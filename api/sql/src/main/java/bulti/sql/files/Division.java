package bulti.sql.files;

import bulti.sql.error.SqlException;
import bulti.sql.files.format.FormatOptions;
import bulti.sql.setting.SqlOptions;
import bulti.sql.type.Primitive;
import bulti.sql.type.SqlField;
import bulti.sql.type.SqlStruct;
import bulti.sql.type.SqlType;
import bulti.sql.value.Conversion;
import bulti.sql.value.ValueText;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.apache.commons.lang3.ArrayUtils;
import org.jspecify.annotations.Nullable;

/** Divides the columns of a save into those that name folders and those that files hold. */
final class Division implements Serializable {
  private static final long serialVersionUID = 1;
  private static final String NULL_KEY = "";

  private final SqlStruct schema;
  private final int[] inFolders;
  private final int[] inFiles;
  private final Conversion[] texts;

  Division(SqlStruct schema, List<String> partitionBy, FormatOptions options) {
    this.schema = schema;
    this.inFolders =
        partitionBy.stream().mapToInt(name -> position(name, options.session())).toArray();
    this.inFiles =
        IntStream.range(0, schema.size())
            .filter(column -> !ArrayUtils.contains(inFolders, column))
            .toArray();
    this.texts = new Conversion[inFolders.length];
    Arrays.setAll(texts, i -> ValueText.of(schema.field(inFolders[i]).type(), options.zone()));
    Schemas.requireDistinctNames(part(inFolders), options.session());
    if (schema.size() == 0) {
      throw SqlException.analysis(
          "EMPTY_SCHEMA_NOT_SUPPORTED_FOR_DATASOURCE", "There is no column to write.");
    } else if (inFiles.length == 0) {
      throw SqlException.analysis(
          "ALL_PARTITION_COLUMNS_NOT_ALLOWED",
          "partitionBy names every column, which leaves none for the files.");
    }
  }

  /** Whether there are no partition folders. */
  boolean isWhole() {
    return inFolders.length == 0;
  }

  SqlStruct stored() {
    return part(inFiles);
  }

  @Nullable Object[] stored(@Nullable Object[] row) {
    return pick(row, inFiles);
  }

  /** Rows with equal keys have one folder. It costs far less than the folder's name. */
  Object key(@Nullable Object[] row) {
    return inFolders.length == 1
        ? Objects.requireNonNullElse(row[inFolders[0]], NULL_KEY)
        : Arrays.asList(pick(row, inFolders));
  }

  /** With a slash at its end. */
  String folder(@Nullable Object[] row) {
    StringBuilder path = new StringBuilder();
    for (int i = 0; i < inFolders.length; i++) {
      String text = (String) texts[i].applyOrNull(row[inFolders[i]]);
      path.append(FolderNames.of(schema.field(inFolders[i]).name(), text)).append('/');
    }
    return path.toString();
  }

  private int position(String name, SqlOptions session) {
    int position = Schemas.indexOf(schema.fields(), name, session);
    if (position < 0) {
      throw SqlException.analysis(
          "PARTITION_COLUMN_NOT_FOUND_IN_SCHEMA",
          "partitionBy names "
              + SqlField.quoted(name)
              + ", which is not among the columns "
              + schema.names()
              + ".");
    }
    SqlType type = schema.field(position).type();
    if (type.isNested() || type == Primitive.NULL) {
      throw SqlException.analysis(
          "INVALID_PARTITION_COLUMN_DATA_TYPE",
          "The column "
              + SqlField.quoted(name)
              + " has the type "
              + type.sql()
              + ", which cannot name a folder.");
    }
    return position;
  }

  private SqlStruct part(int[] columns) {
    return new SqlStruct(Arrays.stream(columns).mapToObj(schema::field).toList());
  }

  private static @Nullable Object[] pick(@Nullable Object[] row, int[] columns) {
    @Nullable Object[] values = new Object[columns.length];
    for (int i = 0; i < columns.length; i++) {
      values[i] = row[columns[i]];
    }
    return values;
  }
}
