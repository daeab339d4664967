package bulti.sql.files.parquet;

import bulti.core.settings.Settings;
import bulti.core.task.TaskScope;
import bulti.io.read.FileRange;
import bulti.io.read.SplitReader;
import bulti.io.store.Store;
import bulti.operators.ApiCall;
import bulti.sql.error.SqlException;
import bulti.sql.files.format.DataFiles;
import bulti.sql.files.format.FormatOptions;
import bulti.sql.setting.SqlOptions;
import bulti.sql.type.Primitive;
import bulti.sql.type.SqlArray;
import bulti.sql.type.SqlDecimal;
import bulti.sql.type.SqlField;
import bulti.sql.type.SqlMap;
import bulti.sql.type.SqlStruct;
import bulti.sql.type.SqlType;
import com.google.common.collect.Iterables;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BinaryOperator;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.jspecify.annotations.Nullable;

/** Finds the schema of Parquet files in their footers. */
final class ParquetInference implements DataFiles.RangeReader {
  private static final long serialVersionUID = 1;

  private final Store store;
  private final ParquetTypes types;
  private final Settings skips;
  private final SqlOptions session;

  private record FileSchema(String file, SqlStruct schema) implements Serializable {}

  ParquetInference(Store store, FormatOptions options) {
    this.store = store;
    this.types = ParquetTypes.of(options.settings());
    this.skips = options.skips();
    this.session = options.session();
  }

  /** That of the first file by name that can be read. */
  SqlStruct first(ApiCall call, DataFiles files) {
    List<DataFiles.DataFile> sorted = new ArrayList<>(files.files());
    sorted.sort(Comparator.comparing(file -> file.entry().path()));
    for (DataFiles.DataFile file : sorted) {
      List<FileSchema> found = find(call, files.only(file));
      if (!found.isEmpty()) {
        return found.get(0).schema();
      }
    }
    throw noSchema();
  }

  /** The columns of all, in the order in which they appear. */
  SqlStruct merged(ApiCall call, DataFiles files) {
    SqlStruct merged = null;
    for (FileSchema each : find(call, files)) {
      merged =
          merged == null
              ? each.schema()
              : (SqlStruct) merge(merged, each.schema(), "", each.file());
    }
    if (merged == null) {
      throw noSchema();
    }
    return merged;
  }

  @Override
  public Iterator<?> read(FileRange range, @Nullable Object[] blank, TaskScope scope) {
    return new SplitReader<Object>(range.path(), scope) {
      private boolean done;

      /** A type that Bulti lacks comes back as its exception, since the file is not at fault. */
      @Override
      protected @Nullable Object fetch() throws IOException {
        if (done) {
          return null;
        }
        done = true;
        try (ParquetFileReader file = new StoredFile(store, range).open()) {
          return new FileSchema(name, types.schemaOf(file.getFileMetaData()));
        } catch (SqlException e) {
          return e;
        }
      }
    }.skipping(skips);
  }

  /** In order of file, and with each schema once from a partition. */
  private List<FileSchema> find(ApiCall call, DataFiles files) {
    List<FileSchema> found = new ArrayList<>();
    for (List<@Nullable Object> partition :
        call.run(
            files.read(call, file -> false, this),
            (index, inputs, scope) -> distinct(inputs.open(0)))) {
      for (Object each : partition) {
        if (each instanceof SqlException failure) {
          throw failure;
        }
        found.add((FileSchema) Objects.requireNonNull(each));
      }
    }
    found.sort(Comparator.comparing(FileSchema::file));
    return found;
  }

  private static Iterator<?> distinct(Iterator<@Nullable Object> footers) {
    Map<SqlStruct, FileSchema> first = new HashMap<>();
    while (footers.hasNext()) {
      Object footer = Objects.requireNonNull(footers.next());
      if (!(footer instanceof FileSchema each)) {
        return List.of(footer).iterator();
      }
      first.merge(
          each.schema(), each, BinaryOperator.minBy(Comparator.comparing(FileSchema::file)));
    }
    return first.values().iterator();
  }

  private SqlType merge(SqlType known, SqlType more, String column, String file) {
    if (known.equals(more) || more == Primitive.NULL) {
      return known;
    } else if (known == Primitive.NULL) {
      return more;
    } else if (known instanceof SqlArray left && more instanceof SqlArray right) {
      return new SqlArray(merge(left.element(), right.element(), column, file), true);
    } else if (known instanceof SqlMap left && more instanceof SqlMap right) {
      return new SqlMap(
          merge(left.key(), right.key(), column, file),
          merge(left.value(), right.value(), column, file),
          true);
    } else if (known instanceof SqlDecimal left
        && more instanceof SqlDecimal right
        && left.scale() == right.scale()) {
      return left.precision() > right.precision() ? left : right;
    } else if (known instanceof SqlStruct left && more instanceof SqlStruct right) {
      List<SqlField> fields = new ArrayList<>(left.fields());
      for (SqlField field : right.fields()) {
        int at = Iterables.indexOf(fields, each -> session.isSameName(each.name(), field.name()));
        if (at < 0) {
          fields.add(field);
        } else {
          fields.set(
              at,
              fields
                  .get(at)
                  .withType(merge(fields.get(at).type(), field.type(), field.name(), file)));
        }
      }
      return new SqlStruct(fields);
    }
    throw SqlException.runtime(
        "CANNOT_MERGE_SCHEMAS",
        file
            + " has the column "
            + column
            + " as "
            + more.sql()
            + ", and an earlier file has it as "
            + known.sql()
            + ". Give a schema, or read the files apart.");
  }

  private static SqlException noSchema() {
    return SqlException.analysis(
        "UNABLE_TO_INFER_SCHEMA",
        "No Parquet file there can be read, so there is no schema. Give one.");
  }
}
