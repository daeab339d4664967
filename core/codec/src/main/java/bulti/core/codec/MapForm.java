package bulti.core.codec;

import bulti.core.bytes.ByteInput;
import bulti.core.bytes.ByteOutput;
import bulti.core.bytes.Raw;
import bulti.core.reflect.InstanceField;
import java.util.AbstractMap;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The JDK's common maps. They come back iterating as Java serialization's do. */
final class MapForm extends Form {
  static final float USUAL_LOAD = 0.75f;

  private static final int SMALLEST_TABLE = 16;
  private static final long LOAD = InstanceField.named(HashMap.class, "loadFactor").offset();
  private static final long ACCESS_ORDER =
      InstanceField.named(LinkedHashMap.class, "accessOrder").offset();

  /** Until Java 19 a deserialized map has room for one more entry, which shows in its order. */
  private static final boolean JAVA_LEAVES_ROOM = Runtime.version().feature() < 19;

  private final boolean leavesRoom;

  /** Only an {@link EnumMap} has one. */
  private final @Nullable InstanceField keyType;

  private MapForm(Class<?> type, boolean kryo) {
    super(
        type,
        HashMap.class.isAssignableFrom(type) ? Identity.BEFORE_PARTS : Identity.AFTER_PARTS,
        false);
    leavesRoom = JAVA_LEAVES_ROOM && !kryo;
    keyType = type == EnumMap.class ? InstanceField.named(type, "keyType") : null;
  }

  static @Nullable Form find(Class<?> type, boolean kryo) {
    return switch (type.getName()) {
      case "java.util.HashMap",
          "java.util.LinkedHashMap",
          "java.util.TreeMap",
          "java.util.EnumMap",
          "java.util.ImmutableCollections$Map1",
          "java.util.ImmutableCollections$MapN" ->
          new MapForm(type, kryo);
      default -> null;
    };
  }

  static void requireUsualLoad(@Nullable Object map, GraphWriter writer) {
    if (!(map instanceof HashMap) || Raw.UNSAFE.getFloat(map, LOAD) != USUAL_LOAD) {
      writer.giveUp();
    }
  }

  @SuppressWarnings("unchecked") // It compares what it compared when it was written.
  static @Nullable Comparator<Object> readComparator(GraphReader reader, ByteInput in) {
    return (Comparator<Object>) reader.read(in);
  }

  @Override
  void write(Object value, GraphWriter writer, ByteOutput out) {
    Map<?, ?> map = (Map<?, ?>) value;
    out.writeCount(map.size());
    if (map instanceof TreeMap<?, ?> tree) {
      writer.write(tree.comparator(), out);
    } else if (keyType != null) {
      writer.write(keyType.reference(map), out);
    } else if (map instanceof HashMap<?, ?> hashed) {
      requireUsualLoad(hashed, writer);
      if (type == LinkedHashMap.class) {
        out.writeByte(Raw.UNSAFE.getByte(map, ACCESS_ORDER));
      }
    }
    boolean onlyScalars = true;
    for (Map.Entry<?, ?> entry : map.entrySet()) {
      onlyScalars &= Scalars.isScalar(entry.getKey());
      writer.write(entry.getKey(), out);
      writer.write(entry.getValue(), out);
    }
    if (type == HashMap.class ? !onlyScalars && map.size() > 1 : HashOrder.mayVary(map)) {
      writer.noteHashOrder();
    }
  }

  @Override
  Object read(GraphReader reader, ByteInput in) {
    int size = reader.readSize(in);
    Map<@Nullable Object, @Nullable Object> map;
    if (type == LinkedHashMap.class) {
      map = new LinkedHashMap<>(capacity(size), USUAL_LOAD, in.readByte() != 0);
    } else if (type == TreeMap.class) {
      return readTree(size, reader, in);
    } else if (keyType != null) {
      map = newEnumMap(reader.read(in));
    } else {
      map = new HashMap<>(capacity(size));
    }
    if (identity == Identity.BEFORE_PARTS) {
      reader.made(map);
    }
    for (int i = 0; i < size; i++) {
      map.put(reader.read(in), reader.read(in));
    }
    return map.getClass() == type ? map : Map.copyOf(map);
  }

  private static Object readTree(int size, GraphReader reader, ByteInput in) {
    Comparator<Object> order = readComparator(reader, in);
    List<Map.Entry<@Nullable Object, @Nullable Object>> entries = new ArrayList<>(size);
    for (int i = 0; i < size; i++) {
      entries.add(new AbstractMap.SimpleEntry<>(reader.read(in), reader.read(in)));
    }
    return SortedCopies.treeMap(order, entries);
  }

  @SuppressWarnings({"unchecked", "rawtypes"}) // The map checks its keys' class itself.
  private static Map<@Nullable Object, @Nullable Object> newEnumMap(@Nullable Object keyType) {
    return new EnumMap((Class) Objects.requireNonNull(keyType));
  }

  private int capacity(int size) {
    int needed =
        leavesRoom ? (int) (size / USUAL_LOAD + 1) : (int) Math.ceil(size / (double) USUAL_LOAD);
    return Math.max(SMALLEST_TABLE, needed);
  }
}
