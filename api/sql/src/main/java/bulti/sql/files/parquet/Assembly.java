package bulti.sql.files.parquet;

import bulti.io.read.BadInputException;
import bulti.sql.setting.SqlOptions;
import bulti.sql.type.MapValue;
import bulti.sql.type.Primitive;
import bulti.sql.type.SqlArray;
import bulti.sql.type.SqlField;
import bulti.sql.type.SqlMap;
import bulti.sql.type.SqlStruct;
import bulti.sql.type.SqlType;
import bulti.sql.value.Conversion;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.parquet.schema.GroupType;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.Type;
import org.apache.parquet.schema.Type.Repetition;
import org.jspecify.annotations.Nullable;

/**
 * Puts values together from the columns of one file. Every value, also a null or an empty list, has
 * an entry in each column below it, so the first of those columns tells what comes next.
 */
final class Assembly {
  private final String file;
  private final MessageType schema;
  private final Calendars calendars;
  private final SqlOptions session;
  private final ParquetTypes types;
  private final List<ColumnCursor> cursors = new ArrayList<>();

  /** Gives the next value of a field. */
  @FunctionalInterface
  interface Assembler {
    @Nullable Object next() throws IOException;
  }

  Assembly(
      String file,
      MessageType schema,
      Calendars calendars,
      SqlOptions session,
      ParquetTypes types) {
    this.file = file;
    this.schema = schema;
    this.calendars = calendars;
    this.session = session;
    this.types = types;
  }

  /** Those of all the assemblers that have been made. */
  List<ColumnCursor> cursors() {
    return cursors;
  }

  /** It gives nulls if the file lacks the column. */
  Assembler column(SqlField wanted) throws BadInputException {
    return member(wanted, schema, new String[0]);
  }

  /** The group's field of this name, if it has one. */
  @Nullable Type find(GroupType group, String name) throws BadInputException {
    Type found = null;
    for (Type field : group.getFields()) {
      if (session.isSameName(field.getName(), name)) {
        if (found != null) {
          throw new BadInputException(
              file
                  + " has the columns "
                  + found.getName()
                  + " and "
                  + field.getName()
                  + ". Set spark.sql.caseSensitive=true to tell them apart.");
        }
        found = field;
      }
    }
    return found;
  }

  private Assembler member(SqlField wanted, GroupType group, String[] path)
      throws BadInputException {
    Type stored = wanted.type() == Primitive.NULL ? null : find(group, wanted.name());
    return stored == null ? () -> null : field(wanted.type(), stored, path);
  }

  private Assembler field(SqlType wanted, Type stored, String[] parent) throws BadInputException {
    String[] path = ArrayUtils.add(parent, stored.getName());
    if (!stored.isRepetition(Repetition.REPEATED)) {
      return value(wanted, stored, path);
    } else if (wanted instanceof SqlArray array) {
      int first = cursors.size();
      return list(first, path, value(array.element(), stored, path));
    }
    throw mismatch(wanted, stored, path);
  }

  private Assembler value(SqlType wanted, Type stored, String[] path) throws BadInputException {
    if (stored instanceof PrimitiveType primitive) {
      return leaf(wanted, primitive, path);
    }
    int first = cursors.size();
    Type repeated = ParquetTypes.repeatedIn(stored);
    Assembler present;
    if (repeated == null && wanted instanceof SqlStruct struct) {
      present = struct(struct, stored.asGroupType(), path);
    } else if (repeated != null
        && wanted instanceof SqlArray array
        && !ParquetTypes.isMap(stored)) {
      String[] inner = ArrayUtils.add(path, repeated.getName());
      Assembler element =
          ParquetTypes.isElement(repeated, stored)
              ? value(array.element(), repeated, inner)
              : field(array.element(), repeated.asGroupType().getType(0), inner);
      present = list(first, inner, element);
    } else if (repeated instanceof GroupType entry
        && entry.getFieldCount() == 2
        && wanted instanceof SqlMap map) {
      present = map(map, entry, ArrayUtils.add(path, entry.getName()));
    } else {
      throw mismatch(wanted, stored, path);
    }
    ColumnCursor[] below = cursorsFrom(first);
    int level = schema.getMaxDefinitionLevel(path);
    return () -> skipsBelow(level, below) ? null : present.next();
  }

  private Assembler leaf(SqlType wanted, PrimitiveType stored, String[] path)
      throws BadInputException {
    Conversion conversion =
        wanted == Primitive.NULL
                || LogicalTypeAnnotation.unknownType().equals(stored.getLogicalTypeAnnotation())
            ? StoredValues.AS_STORED
            : StoredValues.as(wanted, stored, calendars);
    if (conversion == null) {
      throw mismatch(wanted, stored, path);
    }
    ColumnCursor cursor = new ColumnCursor(schema.getColumnDescription(path), wanted, conversion);
    cursors.add(cursor);
    return cursor::next;
  }

  private Assembler struct(SqlStruct wanted, GroupType stored, String[] path)
      throws BadInputException {
    int first = cursors.size();
    Assembler[] fields = new Assembler[wanted.size()];
    for (int i = 0; i < fields.length; i++) {
      fields[i] = member(wanted.field(i), stored, path);
    }
    if (cursors.size() == first) {
      // The file has none of the fields, so another must tell whether the struct is null.
      Assembler other = field(types.field(stored.getType(0)), stored.getType(0), path);
      return () -> {
        other.next();
        return new Object[fields.length];
      };
    }
    return () -> {
      @Nullable Object[] values = new Object[fields.length];
      for (int i = 0; i < fields.length; i++) {
        values[i] = fields[i].next();
      }
      return values;
    };
  }

  /** Of the repeated field at this path, whose columns begin at {@code first}. */
  private Assembler list(int first, String[] path, Assembler element) {
    ColumnCursor[] below = cursorsFrom(first);
    int level = schema.getMaxDefinitionLevel(path);
    int repetition = schema.getMaxRepetitionLevel(path);
    return () -> {
      if (skipsBelow(level, below)) {
        return new Object[0];
      }
      List<@Nullable Object> elements = new ArrayList<>();
      do {
        elements.add(element.next());
      } while (below[0].repetition() == repetition);
      return elements.toArray();
    };
  }

  private Assembler map(SqlMap wanted, GroupType entry, String[] path) throws BadInputException {
    int first = cursors.size();
    Assembler key = field(wanted.key(), entry.getType(0), path);
    Assembler value = field(wanted.value(), entry.getType(1), path);
    Assembler entries = list(first, path, () -> new Object[] {key.next(), value.next()});
    return () -> {
      Object[] keys = (Object[]) Objects.requireNonNull(entries.next());
      @Nullable Object[] values = new Object[keys.length];
      for (int i = 0; i < keys.length; i++) {
        Object[] pair = (Object[]) keys[i];
        keys[i] = Objects.requireNonNull(pair[0], "A map has a null key");
        values[i] = pair[1];
      }
      return new MapValue(keys, values);
    };
  }

  private ColumnCursor[] cursorsFrom(int first) {
    return cursors.subList(first, cursors.size()).toArray(ColumnCursor[]::new);
  }

  /** If nothing is defined down to this level, takes the entry that says so from each column. */
  private static boolean skipsBelow(int level, ColumnCursor[] columns) throws IOException {
    if (columns[0].definition() >= level) {
      return false;
    }
    for (ColumnCursor column : columns) {
      column.next();
    }
    return true;
  }

  private BadInputException mismatch(SqlType wanted, Type stored, String[] path) {
    return new BadInputException(
        file
            + " has the column "
            + String.join(".", path)
            + " as "
            + types.field(stored).sql()
            + ", which cannot be read as "
            + wanted.sql()
            + ". Read it as the file has it, and cast it. [PARQUET_COLUMN_DATA_TYPE_MISMATCH]");
  }
}
