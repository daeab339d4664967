package bulti.api.sql;

import bulti.sql.type.MapValue;
import bulti.sql.type.Primitive;
import bulti.sql.type.SqlArray;
import bulti.sql.type.SqlMap;
import bulti.sql.type.SqlStruct;
import bulti.sql.type.SqlType;
import bulti.sql.value.DateTimes;
import bulti.sql.value.ValueText;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.ZoneId;
import org.apache.spark.sql.Row;
import org.jspecify.annotations.Nullable;

/** A row as JSON. Unlike a JSON file's line it keeps nulls, and gives times to the second. */
public final class RowJson {
  private static final JsonNodeFactory NODES = JsonNodeFactory.instance;

  private RowJson() {}

  public static String write(Row row, boolean pretty) {
    if (row.schema() == null) {
      throw new IllegalArgumentException("Only a row with a schema can be written as JSON.");
    }
    SqlStruct schema = row.schema().engineType();
    Object values = Columns.literal(row, RowMappings.inRows(false).of(schema)).value();
    JsonNode tree = node(values, schema, Sessions.options().zone());
    return pretty ? tree.toPrettyString() : tree.toString();
  }

  private static JsonNode node(@Nullable Object value, SqlType type, ZoneId zone) {
    if (value == null) {
      return NODES.nullNode();
    } else if (type instanceof SqlStruct struct) {
      ObjectNode object = NODES.objectNode();
      for (int i = 0; i < struct.size(); i++) {
        object.set(
            struct.field(i).name(), node(((Object[]) value)[i], struct.field(i).type(), zone));
      }
      return object;
    } else if (type instanceof SqlArray array) {
      ArrayNode elements = NODES.arrayNode();
      for (Object element : (Object[]) value) {
        elements.add(node(element, array.element(), zone));
      }
      return elements;
    } else if (type instanceof SqlMap map) {
      return entries((MapValue) value, map, zone);
    } else if (type == Primitive.DATE) {
      return NODES.textNode(DateTimes.formatDate((Integer) value));
    } else if (type.isDateTime()) {
      long whole = (Long) value - Math.floorMod((Long) value, DateTimes.MICROS_PER_SECOND);
      return NODES.textNode(ValueText.shown(whole, type, zone));
    }
    return NODES.pojoNode(value);
  }

  /** An object if the keys are text, and otherwise a list of keys and values. */
  private static JsonNode entries(MapValue map, SqlMap type, ZoneId zone) {
    ObjectNode object = NODES.objectNode();
    ArrayNode list = NODES.arrayNode();
    for (int i = 0; i < map.size(); i++) {
      JsonNode value = node(map.values()[i], type.value(), zone);
      if (map.keys()[i] instanceof String key) {
        object.set(key, value);
      } else {
        list.addObject()
            .<ObjectNode>set("key", node(map.keys()[i], type.key(), zone))
            .set("value", value);
      }
    }
    return type.key() == Primitive.STRING ? object : list;
  }
}
