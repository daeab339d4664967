package bulti.sql.files.json;

import bulti.sql.files.format.InferredTypes;
import bulti.sql.type.Primitive;
import bulti.sql.type.SqlArray;
import bulti.sql.type.SqlField;
import bulti.sql.type.SqlStruct;
import bulti.sql.type.SqlType;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What the values in one place of many records have in common. It only ever widens. */
final class JsonShape implements Serializable {
  private static final long serialVersionUID = 1;

  // A shape is of objects, or of arrays, or else of scalars. A string can hold any of them.
  private SqlType scalar = Primitive.NULL;
  private @Nullable Map<String, JsonShape> fields;
  private @Nullable JsonShape element;

  boolean isString() {
    return scalar == Primitive.STRING;
  }

  /** The shapes of the fields, if objects have been seen and nothing else. */
  @Nullable Map<String, JsonShape> fields() {
    return fields;
  }

  /** The shape of the elements, if arrays have been seen and nothing else. */
  @Nullable JsonShape element() {
    return element;
  }

  boolean holds(SqlType type) {
    return type == scalar
        || type == Primitive.NULL
        || (!isNested() && InferredTypes.widest(scalar, type).equals(scalar));
  }

  void admit(SqlType type) {
    if (type != Primitive.NULL) {
      scalar = isNested() ? Primitive.STRING : InferredTypes.widest(scalar, type);
      fields = null;
      element = null;
    }
  }

  void admitObject() {
    if (scalar != Primitive.NULL || element != null) {
      admit(Primitive.STRING);
    } else if (fields == null) {
      fields = new HashMap<>();
    }
  }

  void admitArray() {
    if (scalar != Primitive.NULL || fields != null) {
      admit(Primitive.STRING);
    } else if (element == null) {
      element = new JsonShape();
    }
  }

  void admit(JsonShape other) {
    if (other.fields != null) {
      admitObject();
      Map<String, JsonShape> own = fields;
      if (own != null) {
        other.fields.forEach(
            (name, shape) -> own.computeIfAbsent(name, unused -> new JsonShape()).admit(shape));
      }
    } else if (other.element != null) {
      admitArray();
      if (element != null) {
        element.admit(other.element);
      }
    } else {
      admit(other.scalar);
    }
  }

  /** The type, with fields in order of name. Null if nothing is known that a column could hold. */
  @Nullable SqlType type(boolean dropsNulls) {
    if (element != null) {
      SqlType elements = element.type(dropsNulls);
      return elements == null ? null : new SqlArray(elements, true);
    } else if (fields == null) {
      return scalar != Primitive.NULL ? scalar : dropsNulls ? null : Primitive.STRING;
    }
    List<SqlField> known = new ArrayList<>();
    for (Map.Entry<String, JsonShape> field : new TreeMap<>(fields).entrySet()) {
      SqlType type = field.getValue().type(dropsNulls);
      if (type != null) {
        known.add(new SqlField(field.getKey(), type, true));
      }
    }
    return known.isEmpty() ? null : new SqlStruct(known);
  }

  private boolean isNested() {
    return fields != null || element != null;
  }
}
