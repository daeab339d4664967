package bulti.sql.files;

import bulti.sql.error.SqlException;
import bulti.sql.files.format.FileFormat;
import bulti.sql.setting.SqlOptions;
import bulti.sql.type.SqlArray;
import bulti.sql.type.SqlField;
import bulti.sql.type.SqlMap;
import bulti.sql.type.SqlStruct;
import bulti.sql.type.SqlType;
import com.google.common.collect.Iterables;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** Checks that files can hold a schema. */
final class Schemas {
  private Schemas() {}

  /** The position of the field of this name, or -1. */
  static int indexOf(List<SqlField> fields, String name, SqlOptions session) {
    return Iterables.indexOf(fields, field -> session.isSameName(field.name(), name));
  }

  static void requireStorable(SqlStruct schema, FileFormat format, SqlOptions session) {
    requireDistinctNames(schema, session);
    for (SqlField field : schema.fields()) {
      if (!format.holds(field.type())) {
        throw SqlException.analysis(
            "UNSUPPORTED_DATA_TYPE_FOR_DATASOURCE",
            format.name()
                + " cannot hold the column "
                + SqlField.quoted(field.name())
                + " of the type "
                + field.type().sql()
                + ". Cast it, or leave it out.");
      }
    }
  }

  static void requireDistinctNames(SqlType type, SqlOptions session) {
    if (type instanceof SqlArray array) {
      requireDistinctNames(array.element(), session);
    } else if (type instanceof SqlMap map) {
      requireDistinctNames(map.key(), session);
      requireDistinctNames(map.value(), session);
    } else if (type instanceof SqlStruct struct) {
      Set<String> seen =
          session.caseSensitive() ? new HashSet<>() : new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
      for (SqlField field : struct.fields()) {
        if (!seen.add(field.name())) {
          throw SqlException.analysis(
              "COLUMN_ALREADY_EXISTS",
              "The column "
                  + SqlField.quoted(field.name())
                  + " already exists. Rename one of the two, or set"
                  + " spark.sql.caseSensitive=true if they differ in case.");
        }
        requireDistinctNames(field.type(), session);
      }
    }
  }
}
