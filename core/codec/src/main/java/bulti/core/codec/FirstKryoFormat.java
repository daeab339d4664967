package bulti.core.codec;

import com.esotericsoftware.kryo.Serializer;
import com.esotericsoftware.kryo.serializers.CollectionSerializer;
import com.esotericsoftware.kryo.serializers.FieldSerializer;
import com.esotericsoftware.kryo.serializers.MapSerializer;
import java.io.Serializable;
import java.util.LinkedHashMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The serializers that Kryo used in version 1 of {@link PortableStreams}, kept to read it. */
final class FirstKryoFormat {
  private static final Set<Class<?>> ALSO_LEFT_TO_KRYO =
      Set.of(TreeSet.class, LinkedHashMap.class, TreeMap.class, Class.class);

  /** Groups of these classes were named in the stream, and then written as any other group. */
  static final Set<String> UNBOXED_GROUPS =
      Set.of("bulti.core.group.LongGroup", "bulti.core.group.IntegerGroup");

  private FirstKryoFormat() {}

  /** The serializer for a class to which Kryo would give {@code usual}. */
  static Serializer<?> insteadOf(Serializer<?> usual, Class<?> type) {
    boolean fromKryo = usual.getClass().getName().startsWith("com.esotericsoftware.");
    if (!fromKryo || type.isEnum() || !Serializable.class.isAssignableFrom(type)) {
      return usual;
    } else if (KryoRules.isPlatform(type)) {
      return ApplicationKryo.LEFT_TO_KRYO.contains(type)
              || ALSO_LEFT_TO_KRYO.contains(type)
              || usual instanceof FieldSerializer
          ? usual
          : new KryoBridge();
    }
    boolean filled =
        usual.getClass() == CollectionSerializer.class || usual.getClass() == MapSerializer.class;
    return filled && Hooks.plainConstructor(type) == null ? new KryoBridge() : usual;
  }

  /** The serializer for a class of which Kryo knows nothing, or null to have its fields copied. */
  static @Nullable Serializer<?> forUnknown(Class<?> type) {
    if (type.isRecord()) {
      return new KryoComponents(type);
    } else if (type == Optional.class) {
      return new KryoOptional();
    }
    boolean closed = KryoRules.isPlatform(type) || KryoRules.inheritsPlatformFields(type);
    return closed
            && Serializable.class.isAssignableFrom(type)
            && !type.getName().startsWith("scala.Tuple")
        ? new KryoBridge()
        : null;
  }
}
