package bulti.core.codec;

import bulti.core.bytes.ByteInput;
import bulti.core.bytes.ByteOutput;
import bulti.core.reflect.InstanceField;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;
import scala.collection.Factory;
import scala.collection.Iterable;
import scala.collection.Iterator;
import scala.collection.Map;
import scala.collection.immutable.HashMap;
import scala.collection.immutable.HashSet;
import scala.collection.immutable.VectorBuilder;
import scala.collection.mutable.ArrayBuffer;
import scala.collection.mutable.Builder;
import scala.collection.mutable.ListBuffer;

/**
 * Scala's collections: their elements, which a reader hands to a builder. The commonest have their
 * own form. The others replace themselves with a proxy that names the builder's factory.
 */
final class ScalaCollectionForm extends Form {
  private enum Kind {
    LIST,
    VECTOR,
    ARRAY_BUFFER,
    HASH_SET,
    HASH_MAP,
    PROXY
  }

  private final Kind kind;

  // A proxy's fields.
  private final @Nullable InstanceField factory;
  private final @Nullable InstanceField collection;

  private ScalaCollectionForm(Class<?> type, Kind kind) {
    super(type, Identity.AFTER_PARTS, false);
    this.kind = kind;
    factory = kind == Kind.PROXY ? InstanceField.named(type, "factory") : null;
    collection = kind == Kind.PROXY ? InstanceField.named(type, "coll") : null;
  }

  static @Nullable Form find(Class<?> type) {
    Kind kind =
        switch (type.getName().substring("scala.collection.".length())) {
          case "immutable.$colon$colon" -> Kind.LIST;
          case "immutable.Vector1", "immutable.Vector2", "immutable.Vector3" -> Kind.VECTOR;
          case "mutable.ArrayBuffer" -> Kind.ARRAY_BUFFER;
          case "immutable.HashSet" -> Kind.HASH_SET;
          case "immutable.HashMap" -> Kind.HASH_MAP;
          case "generic.DefaultSerializationProxy" -> Kind.PROXY;
          default -> null;
        };
    return kind == null ? null : new ScalaCollectionForm(type, kind);
  }

  @Override
  void write(Object value, GraphWriter writer, ByteOutput out) {
    Iterable<?> elements =
        (Iterable<?>)
            (collection == null ? value : Objects.requireNonNull(collection.reference(value)));
    boolean entries = kind == Kind.HASH_MAP || (kind == Kind.PROXY && elements instanceof Map);
    if (factory != null) {
      writer.write(factory.reference(value), out);
      out.writeByte(entries ? 1 : 0);
    }
    int size = elements.size();
    out.writeCount(size);
    Iterator<?> iterator = elements.iterator();
    for (int i = 0; i < size; i++) {
      Object element = iterator.next();
      if (entries) {
        writer.write(((Tuple2<?, ?>) element)._1(), out);
        writer.write(((Tuple2<?, ?>) element)._2(), out);
      } else {
        writer.write(element, out);
      }
    }
    if (kind.compareTo(Kind.HASH_SET) >= 0 && ScalaHashOrder.mayVary(elements)) {
      writer.noteHashOrder();
    }
  }

  @Override
  @SuppressWarnings({"unchecked", "NullAway"}) // It cannot see that the type argument allows null.
  Object read(GraphReader reader, ByteInput in) {
    var builder = (Builder<@Nullable Object, ?>) newBuilder(reader, in);
    boolean entries = kind == Kind.HASH_MAP || (kind == Kind.PROXY && in.readByte() != 0);
    int size = reader.readSize(in);
    builder.sizeHint(size);
    for (int i = 0; i < size; i++) {
      builder.addOne(entries ? new Tuple2<>(reader.read(in), reader.read(in)) : reader.read(in));
    }
    return builder.result();
  }

  private Builder<?, ?> newBuilder(GraphReader reader, ByteInput in) {
    return switch (kind) {
      case LIST -> new ListBuffer<>();
      case VECTOR -> new VectorBuilder<>();
      case ARRAY_BUFFER -> ArrayBuffer.newBuilder();
      case HASH_SET -> HashSet.newBuilder();
      case HASH_MAP -> HashMap.newBuilder();
      case PROXY ->
          ((Factory<?, ?>) Objects.requireNonNull(checked(reader.read(in), Factory.class)))
              .newBuilder();
    };
  }
}
