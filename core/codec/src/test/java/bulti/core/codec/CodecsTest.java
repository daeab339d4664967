package bulti.core.codec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import bulti.core.bytes.ByteInput;
import bulti.core.bytes.ByteOutput;
import bulti.core.bytes.Codec;
import bulti.core.bytes.DamagedDataException;
import bulti.core.codec.Samples.Card;
import bulti.core.codec.Samples.Node;
import bulti.core.codec.Samples.Suit;
import bulti.core.group.Group;
import bulti.core.settings.Settings;
import java.io.InvalidClassException;
import java.io.InvalidObjectException;
import java.io.NotSerializableException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.lang.reflect.Array;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.function.Supplier;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import scala.Tuple2;

class CodecsTest {
  private final Journey journey = new Journey(Settings.DEFAULTS);

  @Property(tries = 2000, seed = "1")
  void recordArrivesAsJavaSerializationDeliversIt(@ForAll long seed) throws Exception {
    Object record = RandomGraphs.of(seed);
    assertThat(Portrait.of(journey.send(record))).isEqualTo(Portrait.of(Journey.byJava(record)));
  }

  @Property(tries = 200, seed = "2")
  void equalGraphsGiveTheSameBytes(@ForAll long seed) {
    assertThat(journey.bytes(RandomGraphs.withoutHooks(seed)))
        .isEqualTo(journey.bytes(RandomGraphs.withoutHooks(seed)));
  }

  @Property(tries = 300, seed = "3")
  void ordinaryClassesTakeTheFastPath(@ForAll long seed) {
    assertThat(journey.isFast(RandomGraphs.withoutHooks(seed))).isTrue();
  }

  @Property(tries = 600, seed = "4")
  void damagedBytesAreReadOrRefusedAsDamaged(@ForAll long seed) {
    byte[] sound = journey.bytes(RandomGraphs.of(seed));
    Random random = new Random(seed);
    for (int round = 0; round < 30; round++) {
      byte[] bytes = sound.clone();
      for (int i = 0; i <= round % 3; i++) {
        bytes[random.nextInt(bytes.length)] = (byte) random.nextInt();
      }
      try {
        journey.receiver.read(new ByteInput(bytes));
      } catch (DamagedDataException refused) {
        assertThat(refused).hasMessageMatching("(?s).{10,}");
      } catch (UncheckedIOException fromTheClassesOwnChecks) {
        assertThat(fromTheClassesOwnChecks).hasCauseInstanceOf(InvalidObjectException.class);
      }
    }
    byte[] cut = Arrays.copyOf(sound, random.nextInt(sound.length));
    assertThatThrownBy(() -> journey.receiver.read(new ByteInput(cut)))
        .isInstanceOf(DamagedDataException.class);
  }

  @Test
  void fieldRefusesAValueOfAnotherType() {
    byte[] bytes = journey.bytes(new Node(null, null));
    bytes[bytes.length - 1] = Scalars.TRUE;
    assertThatThrownBy(() -> journey.receiver.read(new ByteInput(bytes)))
        .isInstanceOf(DamagedDataException.class)
        .hasMessageContaining("java.lang.Boolean is where");
  }

  @Test
  void nestedArraysCannotEachClaimAllTheBytes() {
    ByteOutput out = new ByteOutput(0);
    for (int i = 0; i < 300; i++) {
      out.writeByte(journey.bytes(new Object[0])[0]);
      out.writeCount(900_000);
    }
    out.write(new byte[1_000_000], 0, 1_000_000);
    assertThatThrownBy(() -> journey.receiver.read(new ByteInput(out.toArray())))
        .hasMessageContaining("more elements than it has bytes");
  }

  @Test
  void recordsAreReadInAnyOrder() {
    byte[] first = journey.bytes(new Samples.External("first"));
    byte[] second = journey.bytes(new Samples.External("second"));
    assertThat(((Samples.External) journey.receiver.read(new ByteInput(second))).part)
        .isEqualTo("second");
    assertThat(((Samples.External) journey.receiver.read(new ByteInput(first))).part)
        .isEqualTo("first");
  }

  @Test
  void longChainArrivesWhole() {
    assertThat(lengthOf(journey.send(chain(100_000, "link")))).isEqualTo(100_000);
    assertThat(lengthOf(journey.send(chain(10_000, new Samples.External(1))))).isEqualTo(10_000);
  }

  @Test
  void manyObjectsKeepTheirIdentity() {
    List<Node> nodes = new ArrayList<>();
    for (int i = 0; i < 10_000; i++) {
      nodes.add(i % 2 == 0 ? new Node(i, null) : nodes.get(i / 2));
    }
    for (int round = 0; round < 2; round++) {
      assertThat(Portrait.of(journey.send(nodes))).isEqualTo(Portrait.of(nodes));
    }
  }

  @Test
  void longStringThatARecordRepeatsIsSentFewTimes() {
    List<String> repeated = new ArrayList<>(Collections.nCopies(10_000, "x".repeat(1000)));
    assertThat(journey.bytes(repeated)).hasSizeLessThan(40_000);
    assertThat(journey.send(repeated)).isEqualTo(repeated);
  }

  @Test
  void cycleThroughAnImmutableObjectArrivesAsJavaDeliversIt() throws Exception {
    Node node = new Node(null, null);
    Samples.Counted record = new Samples.Counted(node, 0);
    node.left = record;
    assertThat(Portrait.of(journey.send(record))).isEqualTo(Portrait.of(Journey.byJava(record)));
  }

  private static final class Family implements Serializable {
    final Set<Child> children = new TreeSet<>();
    final String name = "family".trim();
  }

  private record Child(Family family, int age) implements Comparable<Child>, Serializable {
    @Override
    public int compareTo(Child other) {
      return (family.name.trim() + age).compareTo(other.family.name + other.age);
    }
  }

  @Test
  void treeIsNotSortedByAHalfReadParent() {
    Family family = new Family();
    family.children.addAll(List.of(new Child(family, 2), new Child(family, 1)));
    assertThat(journey.send(family).children).extracting(Child::age).containsExactly(1, 2);
  }

  @Test
  void accessOrderAndGroupsSurvive() {
    Map<String, Integer> recent = new LinkedHashMap<>(4, 0.75f, true);
    recent.put("a", 1);
    recent.put("b", 2);
    Map<String, Integer> arrived = journey.send(recent);
    assertThat(arrived.get("a")).isEqualTo(1);
    assertThat(arrived.keySet()).containsExactly("b", "a");
    Group group = Group.of(new Object[] {1L, 2L});
    assertThat((Object) journey.send(group)).isEqualTo(group).hasSameClassAs(group);
  }

  @Test
  void recordKeepsItsBytesOnceItsClassIsBusy() {
    List<Object> records =
        List.of(
            new Card(Suit.HEARTS, -7, "seven", -0.0, '7'),
            new Samples.Counted(List.of(1), 1L << 40));
    for (Object record : records) {
      byte[] early = journey.bytes(record);
      Object arrived = journey.send(record);
      for (int i = 0; i < Form.USES_BEFORE_COMPILING; i++) {
        journey.receiver.read(new ByteInput(journey.bytes(record)));
      }
      assertThat(journey.bytes(record)).isEqualTo(early);
      assertThat(journey.send(record)).isEqualTo(arrived);
      early[1] = Scalars.TRUE;
      assertThatThrownBy(() -> journey.receiver.read(new ByteInput(early)))
          .isInstanceOf(DamagedDataException.class);
    }
  }

  @Test
  @SuppressWarnings("unchecked")
  void hashTableWithItsOwnLoadFactorIsFastAndKeepsJavasOrderAsItGrows() throws Exception {
    Random random = new Random(5);
    for (float load : new float[] {0.25f, 0.5f, 1, 4}) {
      for (int size = 0; size < 40; size++) {
        Map<Integer, Integer> map = new HashMap<>(2, load);
        Set<Integer> set = new HashSet<>(2, load);
        random.ints(size).forEach(key -> map.put(key, key));
        set.addAll(map.keySet());
        var record = new Tuple2<>(map, set);
        assertThat(journey.isFast(record)).isTrue();
        var ours = journey.send(record);
        var javas = (Tuple2<Map<Integer, Integer>, Set<Integer>>) Journey.byJava(record);
        for (int key : random.ints(20).toArray()) {
          assertThat(ours.toString()).isEqualTo(javas.toString());
          for (var tables : List.of(ours, javas)) {
            tables._1().put(key, key);
            tables._2().add(key);
          }
        }
      }
    }
  }

  @Test
  void proxyArrives() {
    InvocationHandler handler =
        (InvocationHandler & Serializable) (proxy, method, arguments) -> "answer";
    Object proxy = Proxy.newProxyInstance(Journey.LOADER, new Class<?>[] {Supplier.class}, handler);
    assertThat(((Supplier<?>) journey.send(proxy)).get()).isEqualTo("answer");
  }

  @Test
  void classesPastTheShortTagsArrive() {
    Class<?> type = int.class;
    for (int i = 0; i < 200; i++) {
      Object array = Array.newInstance(type, 1);
      type = array.getClass();
      assertThat(journey.send(array)).isInstanceOf(type);
    }
    Card card = new Card(Suit.HEARTS, 1, "ace", 0, 'a');
    assertThat(journey.send(card)).isEqualTo(card);
  }

  @Test
  void unserializableRecordIsNamedAndLeavesNoBytes() {
    ByteOutput out = new ByteOutput(0);
    assertThatThrownBy(
            () -> journey.sender.write(new Node(new Samples.Unserializable(), null), out))
        .isInstanceOf(UncheckedIOException.class)
        .hasCauseInstanceOf(NotSerializableException.class)
        .hasMessageContaining("Samples$Unserializable is not serializable")
        .hasMessageContaining("the field 'left'");
    assertThat(out.size()).isZero();
    assertThat(journey.send(new Samples.External("next")).part).isEqualTo("next");
  }

  @Test
  void classThatTheReaderLacksIsNamed() {
    Journey lacking = new Journey(Settings.DEFAULTS, ClassLoader.getPlatformClassLoader());
    for (Object record : List.of(new Node(1, null), new Samples.External(1))) {
      assertThatThrownBy(() -> lacking.send(record))
          .isInstanceOf(UncheckedIOException.class)
          .hasMessageContaining(record.getClass().getName() + " is not in the application's jars");
    }
  }

  @Test
  void otherVersionOfAClassIsRefused() {
    MemoryClassTable table = new MemoryClassTable();
    int number = table.idOf(Node.class.getName() + "/f1234");
    Codec codec = new Codecs(Settings.DEFAULTS, Journey.LOADER, table).newCodec();
    assertThatThrownBy(
            () -> codec.read(new ByteInput(new byte[] {(byte) (Tags.FIRST_CLASS + number), 0, 0})))
        .hasCauseInstanceOf(InvalidClassException.class)
        .hasMessageContaining("another version");
  }

  private record CaseBlind(String name) implements Serializable {
    @Override
    public final boolean equals(Object other) {
      return other instanceof CaseBlind blind && name.equalsIgnoreCase(blind.name);
    }

    @Override
    public final int hashCode() {
      return name.length();
    }
  }

  @Test
  void onlyKeysThatEqualTheirBytesAreCanonical() {
    assertThat(
            Arrays.asList(
                null,
                "a",
                1L,
                'c',
                Suit.HEARTS,
                new byte[1],
                new UUID(1, 2),
                new Card(null, 1, "a", 0, 'a')))
        .allMatch(journey.sender::isCanonical);
    assertThat(
            List.of(
                new Tuple2<>(1, 2),
                List.of(1),
                new CaseBlind("a"),
                new Samples.Counted(1, 0),
                new Node(1, null),
                new String[0]))
        .noneMatch(journey.sender::isCanonical);
  }

  @Test
  void everyNotANumberHasTheSameBytes() {
    double odd = Double.longBitsToDouble(0x7ff8000000000123L);
    assertThat(journey.bytes(new double[] {odd}))
        .isEqualTo(journey.bytes(new double[] {Double.NaN}));
    assertThat(journey.bytes(new Card(null, 0, "", odd, 'a')))
        .isEqualTo(journey.bytes(new Card(null, 0, "", Double.NaN, 'a')));
  }

  @Test
  void unknownSerializerIsRefused() {
    assertThatThrownBy(
            () -> new Journey(Settings.DEFAULTS.with("spark.serializer", "my.Serializer")))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining("spark.serializer cannot be 'my.Serializer'");
  }

  static Node chain(int length, Object content) {
    Node head = null;
    for (int i = 0; i < length; i++) {
      head = new Node(content, head);
    }
    return head;
  }

  static int lengthOf(Node head) {
    int length = 0;
    for (Node node = head; node != null; node = node.next) {
      length++;
    }
    return length;
  }
}
