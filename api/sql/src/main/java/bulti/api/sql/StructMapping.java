package bulti.api.sql;

import bulti.sql.error.SqlException;
import bulti.sql.setting.SqlOptions;
import bulti.sql.type.Primitive;
import bulti.sql.type.SqlField;
import bulti.sql.type.SqlStruct;
import bulti.sql.type.SqlType;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** An object with parts: a row, a bean, a tuple or a case class. At the top its path is empty. */
public record StructMapping(SqlStruct type, List<ValueMapping> parts, Access access)
    implements ValueMapping {
  /** Takes objects of one class apart, and puts them together. */
  public interface Access extends Serializable {
    /** Whether columns are matched to parts by position and not by name. */
    boolean isPositional();

    /** Whether {@link #assemble} has a use for this part. */
    default boolean takes(int part) {
      return true;
    }

    boolean accepts(Object whole);

    /** A new array of the first parts. */
    @Nullable Object[] split(Object whole, int count) throws Exception;

    /** It may keep the array, and must not change it. */
    Object assemble(@Nullable Object[] parts) throws Exception;
  }

  public static StructMapping of(List<String> names, List<ValueMapping> parts, Access access) {
    SqlField[] fields = new SqlField[names.size()];
    Arrays.setAll(
        fields, i -> new SqlField(names.get(i), parts.get(i).type(), parts.get(i).nullable()));
    return new StructMapping(SqlStruct.of(fields), List.copyOf(parts), access);
  }

  @Override
  public Translation writer(String path) {
    Translation[] writers = new Translation[parts.size()];
    for (int i = 0; i < writers.length; i++) {
      String inner = inside(path, type.field(i).name());
      writers[i] =
          ValueMapping.checked(parts.get(i).writer(inner), type.field(i).nullable(), inner);
    }
    return ValueMapping.nullSafe(
        whole -> {
          if (!access.accepts(whole)) {
            throw ValueMapping.wrongClass(whole, type, path.isEmpty() ? "row" : path);
          }
          @Nullable Object[] values = access.split(whole, writers.length);
          for (int i = 0; i < values.length; i++) {
            values[i] = writers[i].call(values[i]);
          }
          return values;
        });
  }

  @Override
  public Translation reader(SqlType actual, String path, SqlOptions options) {
    if (actual == Primitive.NULL) {
      return Translation.NONE;
    }
    if (!(actual instanceof SqlStruct struct)) {
      throw ValueMapping.wrongType(actual, type.sql(), path);
    }
    if (access.isPositional() && struct.size() != parts.size()) {
      throw otherSize(struct, parts.size());
    }
    int[] sources = new int[parts.size()];
    Translation[] readers = new Translation[parts.size()];
    boolean asTheyAre = struct.size() == parts.size();
    for (int i = 0; i < readers.length; i++) {
      if (access.takes(i)) {
        sources[i] = access.isPositional() ? i : find(struct, type.field(i).name(), options);
        SqlField source = struct.field(sources[i]);
        readers[i] = parts.get(i).reader(source.type(), inside(path, source.name()), options);
      }
      asTheyAre &= sources[i] == i && readers[i] == Translation.NONE;
    }
    if (asTheyAre) {
      return value -> value == null ? null : access.assemble((Object[]) value);
    }
    return ValueMapping.nullSafe(
        value -> {
          @Nullable Object[] values = new Object[readers.length];
          for (int i = 0; i < values.length; i++) {
            values[i] = readers[i] == null ? null : readers[i].call(((Object[]) value)[sources[i]]);
          }
          return access.assemble(values);
        });
  }

  static SqlException otherSize(SqlStruct actual, int wanted) {
    return SqlException.analysis(
        "UNSUPPORTED_DESERIALIZER.FIELD_NUMBER_MISMATCH",
        "The encoder takes %d column(s) by position, but there are %d: %s. Select those first."
            .formatted(wanted, actual.size(), actual.names()));
  }

  private static int find(SqlStruct struct, String name, SqlOptions options) {
    int[] found =
        IntStream.range(0, struct.size())
            .filter(i -> options.isSameName(struct.field(i).name(), name))
            .toArray();
    if (found.length != 1) {
      throw SqlException.analysis(
          found.length == 0 ? "UNRESOLVED_COLUMN.WITH_SUGGESTION" : "AMBIGUOUS_REFERENCE",
          "The class needs one column named `%s`, and the columns are %s."
              .formatted(name, struct.names()));
    }
    return found[0];
  }

  private static String inside(String path, String name) {
    return path.isEmpty() ? name : path + "." + name;
  }
}
