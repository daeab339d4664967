package bulti.core.codec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import bulti.core.group.Group;
import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.KryoSerializable;
import com.esotericsoftware.kryo.Serializer;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import com.esotericsoftware.kryo.util.ListReferenceResolver;
import java.sql.Timestamp;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import scala.Tuple2;

class KryoTest {
  private final Journey journey = new Journey(Journey.KRYO);

  static class Plain {
    Object part;
    transient String scratch = "fresh";
  }

  record Point(int x, Object y) {}

  static final class Doubling implements KryoSerializable {
    int value;

    @Override
    public void write(Kryo kryo, Output output) {
      output.writeInt(2 * value);
    }

    @Override
    public void read(Kryo kryo, Input input) {
      value = input.readInt();
    }
  }

  static final class Carrier implements KryoSerializable {
    Object load;

    static Carrier of(Object load) {
      Carrier carrier = new Carrier();
      carrier.load = load;
      return carrier;
    }

    @Override
    public void write(Kryo kryo, Output output) {
      kryo.writeClassAndObject(output, load);
    }

    @Override
    public void read(Kryo kryo, Input input) {
      load = kryo.readClassAndObject(input);
    }
  }

  static final class Problem extends RuntimeException {
    Problem(String message) {
      super(message);
    }
  }

  public static final class Registrator {
    public void registerClasses(Kryo kryo) {
      kryo.register(Point.class);
      kryo.register(
          Plain.class,
          new Serializer<Plain>() {
            @Override
            public void write(Kryo kryo, Output output, Plain value) {}

            @Override
            public Plain read(Kryo kryo, Input input, Class<Plain> type) {
              return plain("by the user's serializer");
            }
          },
          10);
    }
  }

  private static Plain plain(Object part) {
    Plain plain = new Plain();
    plain.part = part;
    return plain;
  }

  private Object throughKryoItself(Object value) {
    Tuple2<Object, Object> record = new Tuple2<>(Route.NEEDS_KRYO, value);
    assertThat(journey.isFast(record)).isFalse();
    return journey.send(record)._2();
  }

  @Test
  void plainClassTakesTheFastPathAndItsConstructorRuns() {
    Plain plain = plain(new Point(1, Optional.of("a")));
    plain.scratch = "used";
    assertThat(journey.isFast(plain)).isTrue();
    for (Object arrived : List.of(journey.send(plain), throughKryoItself(plain))) {
      assertThat(((Plain) arrived).part).isEqualTo(plain.part);
      assertThat(((Plain) arrived).scratch).isEqualTo("fresh");
    }
  }

  @Test
  void modernTypesArriveWithUnserializableParts() {
    Point point = new Point(1, 2);
    List<Object> values =
        List.of(
            List.of(point),
            List.of(1, 2, point),
            Map.of("k", point),
            Set.of(point),
            Stream.of(point, null).toList(),
            Collections.unmodifiableList(new ArrayList<>(List.of(point))),
            Arrays.asList(point, point),
            new ConcurrentHashMap<>(Map.of(1, point)),
            new EnumMap<>(Map.of(Samples.Suit.HEARTS, point)),
            EnumSet.of(Samples.Suit.HEARTS),
            Optional.of(point),
            Optional.empty(),
            new UUID(1, 2),
            Timestamp.from(Instant.ofEpochSecond(1, 123_456_789)),
            Instant.EPOCH,
            Samples.Suit.HEARTS,
            Group.of(new Object[] {point}),
            scala.Option.apply(point),
            scala.Option.empty(),
            new scala.Tuple3<>(1, point, "c"),
            Collections.emptyMap(),
            Locale.KOREA,
            BitSet.valueOf(new long[] {5}),
            "\ud800 lone");
    for (Object value : values) {
      assertThat(journey.send(value)).isEqualTo(value).hasSameClassAs(value);
      assertThat(throughKryoItself(value)).isEqualTo(value).hasSameClassAs(value);
    }
  }

  @Test
  void entriesAndOptionalNumbersArriveWithoutOpeningTheJdk() {
    Object entry = new HashMap<>(Map.of("k", 1)).entrySet().iterator().next();
    for (Object value : List.of(entry, Map.entry(1, 2), OptionalInt.of(3))) {
      assertThat(journey.send(value)).isEqualTo(value);
    }
  }

  @Test
  void lambdaAndExceptionArrive() {
    Point point = new Point(1, 2);
    Samples.Task task = () -> point;
    assertThat(journey.send(task).get()).isEqualTo(point);
    assertThat(((Samples.Task) throughKryoItself(task)).get()).isEqualTo(point);
    assertThat(journey.send(new Problem("broken"))).hasMessage("broken");
  }

  @Test
  void cyclesAndSharedPartsArrive() {
    Plain ring = new Plain();
    ring.part = new ArrayList<>(List.of(ring, new Point(1, ring)));
    assertThat(Portrait.of(journey.send(ring))).isEqualTo(Portrait.of(ring));
    assertThat(Portrait.of(throughKryoItself(ring))).isEqualTo(Portrait.of(ring));
  }

  @Test
  void cycleWithoutTrackingNamesTheSetting() {
    Journey untracked = new Journey(Journey.KRYO.with("spark.kryo.referenceTracking", "false"));
    Plain shared = plain(1);
    assertThat(untracked.send(new Tuple2<>(shared, List.of(shared)))._2().get(0).part).isEqualTo(1);
    shared.part = shared;
    assertThatThrownBy(() -> untracked.send(shared))
        .hasMessageContaining("spark.kryo.referenceTracking");
  }

  @Test
  void kryoSerializableRuns() {
    Doubling doubling = new Doubling();
    doubling.value = 21;
    assertThat(journey.send(List.of(doubling)).get(0).value).isEqualTo(42);
  }

  @Test
  void objectsThatOnlyKryoCanWriteLeaveTheRestOfTheRecordFast() {
    Object record =
        new Tuple2<>(plain(Carrier.of(plain("a"))), List.of(Carrier.of("a"), plain("a")));
    Journey untracked = new Journey(Journey.KRYO.with("spark.kryo.referenceTracking", "false"));
    for (Journey way : List.of(journey, untracked)) {
      byte[] first = way.bytes(record);
      assertThat(way.isFast(record)).isTrue();
      assertThat(Portrait.of(way.send(record))).isEqualTo(Portrait.of(record));
      assertThat(way.isFast(Route.NEEDS_KRYO)).isFalse();
      assertThat(way.isFast(Route.NEEDS_KRYO)).isFalse();
      assertThat(way.bytes(record)).isEqualTo(first);
    }
  }

  public static final class OwnResolver {
    public void registerClasses(Kryo kryo) {
      kryo.setReferenceResolver(new ListReferenceResolver());
    }
  }

  @Test
  void referencesSurviveUnderTheApplicationsOwnResolver() {
    Journey own =
        new Journey(Journey.KRYO.with("spark.kryo.registrator", OwnResolver.class.getName()));
    Plain shared = plain(1);
    Tuple2<Plain, Carrier> arrived = own.send(new Tuple2<>(shared, Carrier.of(shared)));

    assertThat(arrived._2().load).isSameAs(arrived._1());
  }

  @Test
  void referencesIntoAndOutOfWhatOnlyKryoCanWriteSurvive() {
    Plain shared = plain(1);
    Carrier carrier = Carrier.of(shared);
    Plain ring = new Plain();
    ring.part = Carrier.of(ring);
    for (Object record :
        List.of(
            new Tuple2<>(shared, carrier),
            new Tuple2<>(carrier, shared),
            new Tuple2<>(carrier, carrier),
            new Tuple2<>(carrier, Carrier.of(shared)),
            ring)) {
      assertThat(Portrait.of(journey.send(record))).isEqualTo(Portrait.of(record));
      assertThat(journey.isFast(plain(carrier))).isTrue();
    }
  }

  @Test
  void longChainInsideWhatOnlyKryoCanWriteArrivesWhole() {
    Plain arrived = journey.send(plain(Carrier.of(CodecsTest.chain(20_000, "end"))));
    assertThat(CodecsTest.lengthOf((Samples.Node) ((Carrier) arrived.part).load)).isEqualTo(20_000);
  }

  @Test
  void usersSerializerRunsAndLeavesOtherClassesFast() {
    Journey custom =
        new Journey(Journey.KRYO.with("spark.kryo.registrator", Registrator.class.getName()));
    assertThat(custom.send(new Tuple2<>(1, plain("original")))._2().part)
        .isEqualTo("by the user's serializer");
    assertThat(custom.isFast(new Tuple2<>(1, new Point(1, new ArrayList<>())))).isTrue();
  }

  @Test
  void requiredRegistrationIsRequiredOfTheUsersClassesOnly() {
    Journey strict =
        new Journey(
            Journey.KRYO
                .with("spark.kryo.registrationRequired", "true")
                .with("spark.kryo.classesToRegister", Point.class.getName()));
    Object record = new Tuple2<>(List.of(new Point(1, 2)), new HashMap<>(Map.of(1, 2)));
    assertThat(strict.send(record)).isEqualTo(record);
    assertThatThrownBy(() -> strict.send(List.of(new Plain())))
        .hasMessageContaining("Class is not registered: " + Plain.class.getName());
  }

  @Test
  void missingRegistratorIsNamed() {
    assertThatThrownBy(
            () ->
                new Journey(Journey.KRYO.with("spark.kryo.registrator", "my.Absent"))
                    .send(new Plain()))
        .hasMessageContaining("spark.kryo.registrator names my.Absent");
  }

  @Test
  void hundredMegabyteRecordArrives() {
    byte[] large = new byte[100 << 20];
    large[large.length - 1] = 7;
    assertThat(Arrays.equals((byte[]) throughKryoItself(large), large)).isTrue();
  }

  @Test
  void longChainArrivesWhole() {
    assertThat(CodecsTest.lengthOf(journey.send(CodecsTest.chain(20_000, new Doubling()))))
        .isEqualTo(20_000);
    assertThat(CodecsTest.lengthOf(journey.send(CodecsTest.chain(20_000, Route.NEEDS_KRYO))))
        .isEqualTo(20_000);
  }
}
