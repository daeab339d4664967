package bulti.core.codec;

import bulti.core.bytes.ByteInput;
import bulti.core.bytes.ByteOutput;
import bulti.core.bytes.Raw;
import bulti.core.reflect.InstanceField;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Objects;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The JDK's common lists, sets and queues. They come back iterating as Java serialization's do. */
final class CollectionForm extends Form {
  /** From {@link #TREE_SET} on, the collection can be made only once a part has been read. */
  private enum Kind {
    ARRAY_LIST,
    LINKED_LIST,
    ARRAY_DEQUE,
    HASH_SET,
    LINKED_HASH_SET,
    TREE_SET,
    PRIORITY_QUEUE,
    IMMUTABLE_SET,
    SHORT_IMMUTABLE_LIST,
    IMMUTABLE_LIST
  }

  private final Kind kind;
  private final boolean kryo;

  /** What else decides the collection's behaviour: a set's map, or whether nulls are allowed. */
  private final @Nullable InstanceField detail;

  private CollectionForm(Class<?> type, Kind kind, boolean kryo) {
    super(
        type,
        kind.compareTo(Kind.TREE_SET) < 0 ? Identity.BEFORE_PARTS : Identity.AFTER_PARTS,
        false);
    this.kind = kind;
    this.kryo = kryo;
    detail =
        switch (kind) {
          case HASH_SET, LINKED_HASH_SET -> InstanceField.named(HashSet.class, "map");
          case IMMUTABLE_LIST -> InstanceField.named(type, "allowNulls");
          default -> null;
        };
  }

  static @Nullable Form find(Class<?> type, boolean kryo) {
    Kind kind =
        switch (type.getName()) {
          case "java.util.ArrayList" -> Kind.ARRAY_LIST;
          case "java.util.LinkedList" -> Kind.LINKED_LIST;
          case "java.util.ArrayDeque" -> Kind.ARRAY_DEQUE;
          case "java.util.HashSet" -> Kind.HASH_SET;
          case "java.util.LinkedHashSet" -> Kind.LINKED_HASH_SET;
          case "java.util.TreeSet" -> Kind.TREE_SET;
          case "java.util.PriorityQueue" -> Kind.PRIORITY_QUEUE;
          case "java.util.ImmutableCollections$Set12", "java.util.ImmutableCollections$SetN" ->
              Kind.IMMUTABLE_SET;
          case "java.util.ImmutableCollections$List12" -> Kind.SHORT_IMMUTABLE_LIST;
          case "java.util.ImmutableCollections$ListN" -> Kind.IMMUTABLE_LIST;
          default -> null;
        };
    return kind == null ? null : new CollectionForm(type, kind, kryo);
  }

  @Override
  void write(Object value, GraphWriter writer, ByteOutput out) {
    if (value instanceof ArrayList<?> list) {
      int size = list.size();
      out.writeCount(size);
      for (int i = 0; i < size; i++) {
        writer.write(list.get(i), out);
      }
      return;
    }
    Collection<?> elements = (Collection<?>) value;
    out.writeCount(elements.size());
    switch (kind) {
      case TREE_SET -> writer.write(((TreeSet<?>) value).comparator(), out);
      case PRIORITY_QUEUE -> writer.write(((PriorityQueue<?>) value).comparator(), out);
      case IMMUTABLE_LIST -> out.writeByte(Raw.UNSAFE.getByte(value, detail().offset()));
      case HASH_SET, LINKED_HASH_SET ->
          MapForm.writeLoad(detail().reference(value), kryo, writer, out);
      default -> {}
    }
    boolean onlyScalars = true;
    for (Object element : elements) {
      onlyScalars &= Scalars.isScalar(element);
      writer.write(element, out);
    }
    if (kind == Kind.PRIORITY_QUEUE) {
      writer.requireNoCycle();
    } else if (elements.size() > 1
        && (kind == Kind.IMMUTABLE_SET || (kind == Kind.HASH_SET && !onlyScalars))) {
      writer.noteHashOrder();
    }
  }

  @Override
  @SuppressWarnings("JdkObsolete")
  Object read(GraphReader reader, ByteInput in) {
    int size = reader.readSize(in);
    if (kind.compareTo(Kind.IMMUTABLE_SET) >= 0) {
      return readImmutable(size, reader, in);
    } else if (identity == Identity.AFTER_PARTS) {
      return readSorted(size, reader, in);
    }
    Collection<@Nullable Object> elements =
        switch (kind) {
          case ARRAY_LIST -> new ArrayList<>(size);
          case LINKED_LIST -> new LinkedList<>();
          case ARRAY_DEQUE -> new ArrayDeque<>(size);
          default -> newHashSet(size, MapForm.readLoad(in));
        };
    reader.made(elements);
    for (int i = 0; i < size; i++) {
      elements.add(reader.read(in));
    }
    return elements;
  }

  private Set<@Nullable Object> newHashSet(int size, float load) {
    int capacity = (int) (size * (1 / load));
    return kind == Kind.HASH_SET
        ? new HashSet<>(capacity, load)
        : new LinkedHashSet<>(capacity, load);
  }

  private Object readSorted(int size, GraphReader reader, ByteInput in) {
    Comparator<Object> order = MapForm.readComparator(reader, in);
    List<@Nullable Object> elements = new ArrayList<>(size + 1);
    for (int i = 0; i < size; i++) {
      elements.add(reader.read(in));
    }
    return kind == Kind.TREE_SET
        ? SortedCopies.treeSet(order, elements)
        : SortedCopies.priorityQueue(order, elements);
  }

  private Object readImmutable(int size, GraphReader reader, ByteInput in) {
    boolean allowsNulls = kind == Kind.IMMUTABLE_LIST && in.readByte() != 0;
    Object[] elements = new Object[size];
    for (int i = 0; i < size; i++) {
      elements[i] = reader.read(in);
    }
    if (kind == Kind.IMMUTABLE_SET) {
      return Set.of(elements);
    }
    return allowsNulls ? Arrays.stream(elements).toList() : List.of(elements);
  }

  private InstanceField detail() {
    return Objects.requireNonNull(detail);
  }
}
