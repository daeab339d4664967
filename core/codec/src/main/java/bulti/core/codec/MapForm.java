package bulti.core.codec;

import bulti.core.bytes.ByteInput;
import bulti.core.bytes.ByteOutput;
import bulti.core.bytes.DamagedDataException;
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
  private static final float USUAL_LOAD = 0.75f;
  private static final int SMALLEST_TABLE = 16;
  private static final long LOAD = InstanceField.named(HashMap.class, "loadFactor").offset();
  private static final long THRESHOLD = InstanceField.named(HashMap.class, "threshold").offset();
  private static final long ACCESS_ORDER =
      InstanceField.named(LinkedHashMap.class, "accessOrder").offset();

  /** Until Java 19 a deserialized map has room for one more entry, which shows in its order. */
  private static final boolean JAVA_LEAVES_ROOM = Runtime.version().feature() < 19;

  private final boolean kryo;

  /** Only an {@link EnumMap} has one. */
  private final @Nullable InstanceField keyType;

  private MapForm(Class<?> type, boolean kryo) {
    super(
        type,
        HashMap.class.isAssignableFrom(type) ? Identity.BEFORE_PARTS : Identity.AFTER_PARTS,
        false);
    this.kryo = kryo;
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

  /** Writes a hash table's load factor, which Kryo does not keep. */
  static void writeLoad(@Nullable Object map, boolean kryo, GraphWriter writer, ByteOutput out) {
    float load = kryo ? USUAL_LOAD : Raw.UNSAFE.getFloat(Objects.requireNonNull(map), LOAD);
    out.writeByte(load == USUAL_LOAD ? 0 : 1);
    if (load != USUAL_LOAD) {
      out.writeInt(Float.floatToIntBits(load));
      if (!isKept(load)) {
        writer.giveUp();
      }
    }
  }

  static float readLoad(ByteInput in) {
    float load = in.readByte() == 0 ? USUAL_LOAD : Float.intBitsToFloat(in.readInt());
    if (!isKept(load)) {
      throw new DamagedDataException("A hash table has the load factor " + load + ".");
    }
    return load;
  }

  /** What Java serialization makes of any other load factor depends on the JDK's release. */
  private static boolean isKept(float load) {
    return load >= 0.25f && load <= 4;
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
      writeLoad(hashed, kryo, writer, out);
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
    if (identity == Identity.BEFORE_PARTS) {
      map = newHashMap(size, in);
      reader.made(map);
    } else if (type == TreeMap.class) {
      return readTree(size, reader, in);
    } else if (keyType != null) {
      map = newEnumMap(reader.read(in));
    } else {
      map = new HashMap<>(capacity(size, USUAL_LOAD));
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

  private Map<@Nullable Object, @Nullable Object> newHashMap(int size, ByteInput in) {
    float load = readLoad(in);
    Map<@Nullable Object, @Nullable Object> map =
        type == HashMap.class
            ? new HashMap<>(capacity(size, load), load)
            : new LinkedHashMap<>(capacity(size, load), load, in.readByte() != 0);
    if (load != USUAL_LOAD && size == 0) {
      // Java serialization leaves an empty map to grow first when a usual one would.
      Raw.UNSAFE.putInt(map, THRESHOLD, 0);
    }
    return map;
  }

  private int capacity(int size, float load) {
    int needed =
        JAVA_LEAVES_ROOM && !kryo ? (int) (size / load + 1) : (int) Math.ceil(size / (double) load);
    return Math.max(SMALLEST_TABLE, needed);
  }
}
