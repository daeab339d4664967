package bulti.sql.function;

import static bulti.sql.type.Primitive.INTEGER;

import bulti.sql.error.SqlException;
import bulti.sql.setting.SqlOptions;
import bulti.sql.term.Term;
import bulti.sql.term.Terms;
import bulti.sql.type.MapValue;
import bulti.sql.type.Primitive;
import bulti.sql.type.SqlArray;
import bulti.sql.type.SqlField;
import bulti.sql.type.SqlMap;
import bulti.sql.type.SqlStruct;
import bulti.sql.type.SqlType;
import bulti.sql.value.KeyBytes;
import bulti.sql.value.Orderings;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Makes arrays, maps and structs, and takes their parts out. */
public final class NestedValues {
  private NestedValues() {}

  static @Nullable Term define(Invocation call) {
    return switch (call.name()) {
      case "array" -> array(call);
      case "named_struct" -> namedStruct(call);
      case "map" -> map(call);
      case "map_from_arrays" -> zipped(call.arity(2));
      case "map_keys" -> call.arity(1).gives(new SqlArray(call.map(0).key(), true), MapValue::keys);
      case "map_values" ->
          call.arity(1).gives(new SqlArray(call.map(0).value(), true), MapValue::values);
      case "size", "cardinality" ->
          call.arity(1).type(0) instanceof SqlMap
              ? call.gives(INTEGER, MapValue::size)
              : length(call);
      case "array_size" -> length(call.arity(1));
      case "element_at", "try_element_at" ->
          call.arity(2).type(0) instanceof SqlMap
              ? lookUp(call)
              : element(call, true, call.name().startsWith("try_"));
      case "get" -> element(call.arity(2), false, true);
      default -> null;
    };
  }

  /** A struct of these fields. */
  public static Term struct(List<String> names, List<Term> values, SqlOptions options) {
    return struct(new Invocation("struct", values, options), names, 0, 1);
  }

  /** What {@code container[key]} or {@code container.key} stands for. */
  public static Term extract(Term container, Term key, SqlOptions options) {
    SqlType type = container.type();
    SqlType inner = type instanceof SqlArray array ? array.element() : type;
    if (inner instanceof SqlStruct struct
        && key instanceof Term.Constant constant
        && constant.value() instanceof String name) {
      return field(container, indexOf(struct, name, options), name, options);
    }
    Invocation call = new Invocation("[]", List.of(container, key), options).written("%s[%s]");
    if (type instanceof SqlArray) {
      if (!key.type().isIntegral()
          && key.type() != Primitive.STRING
          && key.type() != Primitive.NULL) {
        throw call.unexpected(1, "a whole number");
      }
      return element(call, false, false);
    } else if (type instanceof SqlMap) {
      return lookUp(call);
    }
    throw SqlException.analysis(
        type instanceof SqlStruct
            ? "INVALID_EXTRACT_FIELD_TYPE"
            : "INVALID_EXTRACT_BASE_FIELD_TYPE",
        container.text() + " is " + type.sql() + ", which has no part " + key.text() + ".");
  }

  /** A field of a struct, or of each struct in an array. */
  public static Term field(Term container, int index, String name, SqlOptions options) {
    Invocation call =
        new Invocation("field " + index, List.of(container), options)
            .spelled(container.text() + "." + name);
    if (container.type() instanceof SqlArray array) {
      SqlField field = ((SqlStruct) array.element()).field(index);
      return call.gives(
          new SqlArray(field.type(), array.containsNull() || field.nullable()),
          (Object[] structs) ->
              Arrays.stream(structs)
                  .map(each -> each == null ? null : ((Object[]) each)[index])
                  .toArray());
    }
    SqlField field = ((SqlStruct) container.type()).field(index);
    return call.nullable(container.nullable() || field.nullable())
        .gives(field.type(), (Object[] struct) -> struct[index]);
  }

  /** The index of a position that counts from 1, or from -1 at the end. It may lie outside. */
  static int fromOne(int position, int length) {
    if (position == 0) {
      throw SqlException.runtime(
          "INVALID_INDEX_OF_ZERO", "Positions count from 1, or from -1 at the end, so 0 is none.");
    }
    return position > 0 ? position - 1 : length + position;
  }

  private static int indexOf(SqlStruct struct, String name, SqlOptions options) {
    int[] found =
        IntStream.range(0, struct.size())
            .filter(i -> options.isSameName(struct.field(i).name(), name))
            .toArray();
    if (found.length != 1) {
      throw SqlException.analysis(
          found.length == 0 ? "FIELD_NOT_FOUND" : "AMBIGUOUS_REFERENCE_TO_FIELDS",
          "There is %s field `%s` among %s."
              .formatted(found.length == 0 ? "no" : "more than one", name, struct.names()));
    }
    return found[0];
  }

  private static Term length(Invocation call) {
    call.array(0);
    return call.gives(INTEGER, (Object[] elements) -> elements.length);
  }

  private static Term array(Invocation call) {
    SqlArray type = new SqlArray(call.unify(), call.hasNullable(0));
    return call.nullable(false).computes(type, Kernels.ofNullable(values -> values));
  }

  private static Term namedStruct(Invocation call) {
    List<String> names = new ArrayList<>();
    for (int i = 0; i < call.arity(call.size() + call.size() % 2).size(); i += 2) {
      if (!Terms.isFoldable(call.argument(i)) || !(call.constant(i) instanceof String name)) {
        throw call.mismatch(
            "CREATE_NAMED_STRUCT_WITHOUT_FOLDABLE_STRING", "a name is not constant text");
      }
      names.add(name);
    }
    return struct(call, names, 1, 2);
  }

  private static Term struct(Invocation call, List<String> names, int first, int step) {
    List<SqlField> fields = new ArrayList<>();
    List<Term> values = new ArrayList<>();
    for (String name : names) {
      Term value = call.argument(first + step * values.size());
      String metadata =
          value instanceof Term.Attribute column ? column.field().metadata() : SqlField.NO_METADATA;
      values.add(value);
      fields.add(new SqlField(name, value.type(), value.nullable(), metadata));
    }
    return new Invocation("struct", values, call.options())
        .spelled(call.text())
        .nullable(false)
        .computes(new SqlStruct(fields), Kernels.ofNullable(all -> all));
  }

  private static Term map(Invocation call) {
    int entries = call.arity(call.size() + call.size() % 2).size() / 2;
    SqlType key =
        call.unify(IntStream.range(0, entries).map(i -> 2 * i), "CREATE_MAP_KEY_DIFF_TYPES");
    SqlType value =
        call.unify(IntStream.range(0, entries).map(i -> 2 * i + 1), "CREATE_MAP_VALUE_DIFF_TYPES");
    boolean nulls = IntStream.range(0, entries).anyMatch(i -> call.argument(2 * i + 1).nullable());
    return call.nullable(false)
        .computes(
            mapType(call, key, value, nulls),
            Kernels.ofNullable(
                all ->
                    checkedMap(
                        IntStream.range(0, entries).mapToObj(i -> all[2 * i]).toArray(),
                        IntStream.range(0, entries).mapToObj(i -> all[2 * i + 1]).toArray())));
  }

  private static Term zipped(Invocation call) {
    SqlArray values = call.array(1);
    return call.gives(
        mapType(call, call.array(0).element(), values.element(), values.containsNull()),
        NestedValues::checkedMap);
  }

  private static SqlMap mapType(Invocation call, SqlType key, SqlType value, boolean nulls) {
    if (!key.isOrderable()) {
      throw call.mismatch("INVALID_MAP_KEY_TYPE", "a key cannot hold a map");
    }
    return new SqlMap(key, value, nulls);
  }

  private static MapValue checkedMap(Object[] keys, Object[] values) {
    if (keys.length != values.length) {
      throw SqlException.runtime("MAP_KEY_VALUE_DIFF_SIZES", "A map needs a value for each key.");
    }
    KeyBytes bytes = new KeyBytes();
    Set<String> seen = new HashSet<>();
    for (Object key : keys) {
      if (key == null) {
        throw SqlException.runtime("NULL_MAP_KEY", "A map's key cannot be null.");
      } else if (!seen.add(bytes.of(key))) {
        throw SqlException.runtime("DUPLICATED_MAP_KEY", "A map has the key " + key + " twice.");
      }
    }
    return new MapValue(Arrays.stream(keys).map(KeyBytes::normalized).toArray(), values);
  }

  private static Term lookUp(Invocation call) {
    SqlMap type = call.map(0);
    Orderings.Order order = Orderings.of(type.key());
    if (!call.name().equals("[]")) {
      // The function widens the keys, where the brackets narrow what is sought.
      SqlType common = Coercion.common(type.key(), call.type(1), call.options());
      if (common != null
          && common.isNumeric()
          && !common.equals(type.key())
          && call.type(1).isNumeric()) {
        return lookUp(call.cast(0, new SqlMap(common, type.value(), type.valueContainsNull())));
      }
    }
    return call.takesAt(1, type.key())
        .nullable()
        .gives(
            type.value(),
            (MapValue map, Object key) -> {
              for (int i = 0; i < map.size(); i++) {
                if (order.compare(map.keys()[i], key) == 0) {
                  return map.values()[i];
                }
              }
              return null;
            });
  }

  /** Spark trusts a constant index only into an array that is made on the spot. */
  private static boolean isMarkedNullable(Invocation call, boolean fromOne) {
    if (!Terms.isFoldable(call.argument(1))) {
      return call.array(0).containsNull();
    }
    List<Term> elements = call.argument(0).children();
    if (!call.argument(0).isCallOf("array") || !(call.constant(1) instanceof Integer position)) {
      return true;
    }
    int index = fromOne && position != 0 ? fromOne(position, elements.size()) : position;
    return index < 0 || index >= elements.size() || elements.get(index).nullable();
  }

  private static Term element(Invocation call, boolean fromOne, boolean orNull) {
    SqlArray type = call.array(0);
    call.takesAt(1, INTEGER);
    return call.nullable(orNull || call.hasNullable(0) || isMarkedNullable(call, fromOne))
        .gives(
            type.element(),
            (Object[] elements, Integer position) -> {
              int index = fromOne ? fromOne(position, elements.length) : position;
              if (index >= 0 && index < elements.length) {
                return elements[index];
              } else if (orNull) {
                return null;
              }
              throw new SqlException(
                  SqlException.Kind.ARRAY_INDEX,
                  fromOne ? "INVALID_ARRAY_INDEX_IN_ELEMENT_AT" : "INVALID_ARRAY_INDEX",
                  "The index %d is outside an array of %d elements. Use %s to get null."
                      .formatted(position, elements.length, fromOne ? "try_element_at" : "get"));
            });
  }
}
