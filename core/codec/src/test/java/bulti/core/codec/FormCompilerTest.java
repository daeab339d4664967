package bulti.core.codec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import bulti.core.bytes.ByteInput;
import bulti.core.bytes.ByteOutput;
import bulti.core.bytes.Codec;
import bulti.core.bytes.DamagedDataException;
import bulti.core.settings.Settings;
import java.io.Serializable;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import scala.Tuple2$mcJD$sp;

class FormCompilerTest {
  private final Journey journey = new Journey(Settings.DEFAULTS);

  private enum Size {
    SMALL,
    LARGE {}
  }

  static class Base {
    int made = 7;
  }

  @SuppressWarnings("unused") // Read by reflection.
  private static final class Everything extends Base implements Serializable {
    private final boolean flag;
    private final byte tiny;
    private final char letter;
    private final short small;
    private final int whole;
    private final float single;
    private final long large;
    private final double real;
    private final String text;
    private final Long boxedLong;
    private final Integer boxedInt;
    private final Double boxedDouble;
    private final Boolean boxedFlag;
    private final Float boxedFloat;
    private final Size size;
    private final int[] numbers;
    private final Object any;
    private final Everything self;
    private transient int scratch = 1;

    Everything(Random random) {
      made = 8;
      flag = random.nextBoolean();
      tiny = (byte) random.nextInt();
      letter = (char) random.nextInt();
      small = (short) random.nextInt();
      whole = random.nextInt();
      single = random.nextFloat();
      large = random.nextLong();
      real = oneOf(random, -0.0, Double.NaN, random.nextDouble());
      text = text(random);
      boxedLong = oneOf(random, null, random.nextLong());
      boxedInt = oneOf(random, null, random.nextInt());
      boxedDouble = oneOf(random, null, random.nextDouble());
      boxedFlag = oneOf(random, null, true, false);
      boxedFloat = oneOf(random, null, random.nextFloat());
      size = oneOf(random, null, Size.SMALL, Size.LARGE);
      numbers = oneOf(random, null, new int[] {whole});
      any = oneOf(random, null, numbers, text, size, large, this);
      self = oneOf(random, null, this);
    }
  }

  private record Components(
      boolean flag,
      byte tiny,
      char letter,
      short small,
      int whole,
      float single,
      long large,
      double real,
      String text,
      Long boxed,
      Size size,
      List<Object> list)
      implements Serializable {
    static Components of(Random random) {
      Everything all = new Everything(random);
      return new Components(
          all.flag,
          all.tiny,
          all.letter,
          all.small,
          all.whole,
          all.single,
          all.large,
          all.real,
          all.text,
          all.boxedLong,
          all.size,
          oneOf(random, null, new ArrayList<>(List.of(1))));
    }
  }

  private static final class Resolving implements Serializable {
    final int number;

    Resolving(int number) {
      this.number = number;
    }

    private Object readResolve() {
      return new Resolving(number + 1);
    }
  }

  private record ResolvingRecord(int number) implements Serializable {
    private Object readResolve() {
      return List.of(number);
    }
  }

  @SuppressWarnings("ArrayRecordComponent") // As users write it.
  private record Cells(long id, Object... cells) implements Serializable {}

  private static final class Named implements Serializable {
    @SuppressWarnings("unused") // Read by the codec.
    String name = "a";
  }

  @Test
  void bytesAndObjectsStayTheSameAcrossTheSwitch() throws Exception {
    List<Function<Random, Object>> kinds =
        List.of(
            Everything::new,
            Components::of,
            random -> new Resolving(random.nextInt()),
            random -> new Cells(random.nextLong(), oneOf(random, null, new Object[] {"a", 1})),
            random -> new ResolvingRecord(random.nextInt()),
            random -> new Tuple2$mcJD$sp(random.nextLong(), random.nextDouble()));
    Random random = new Random(1);
    for (Function<Random, Object> kind : kinds) {
      List<Object> records = new ArrayList<>();
      List<byte[]> early = new ArrayList<>();
      for (int i = 0; i < 100; i++) {
        records.add(kind.apply(random));
        early.add(journey.bytes(records.get(i)));
      }
      useOften(journey, records.get(0), Form.USES_BEFORE_COMPILING - 150);
      assertThat(isCompiled(journey.sender, records.get(0))).isFalse();
      // The sender switches in the first round, and the receiver in the second.
      for (int i = 0; i < 300; i++) {
        Object record = records.get(i % 100);
        byte[] bytes = journey.bytes(record);
        assertThat(bytes).isEqualTo(early.get(i % 100));
        assertThat(Portrait.of(journey.receiver.read(new ByteInput(bytes))))
            .isEqualTo(Portrait.of(Journey.byJava(record)));
      }
      assertThat(isCompiled(journey.sender, records.get(0))).isTrue();
      assertThat(isCompiled(journey.receiver, records.get(0))).isTrue();
    }
  }

  @Test
  void classOfAnotherLoaderArrivesAsThatLoadersOwn() throws Exception {
    URL[] path = {Named.class.getProtectionDomain().getCodeSource().getLocation()};
    try (URLClassLoader users = new URLClassLoader(path, ClassLoader.getPlatformClassLoader())) {
      Journey abroad = new Journey(Settings.DEFAULTS, users);
      for (Object record : List.of(new Named(), Components.of(new Random(2)))) {
        useOften(abroad, record, Form.USES_BEFORE_COMPILING);
        Object arrived = abroad.receiver.read(new ByteInput(abroad.bytes(record)));
        assertThat(arrived.getClass().getClassLoader()).isSameAs(users);
        assertThat(isCompiled(abroad.receiver, arrived)).isTrue();
        ByteOutput back = new ByteOutput(0);
        abroad.receiver.write(arrived, back);
        assertThat(back.toArray()).isEqualTo(abroad.bytes(record));
      }
    }
  }

  @Test
  void compiledCodeRefusesDamagedBytes() {
    Random random = new Random(3);
    for (Object record : List.of(new Everything(random), Components.of(random), new Named())) {
      useOften(journey, record, Form.USES_BEFORE_COMPILING);
      byte[] sound = journey.bytes(record);
      for (int end = 0; end < sound.length; end++) {
        ByteInput cut = new ByteInput();
        cut.reset(sound, 0, end);
        assertThatThrownBy(() -> journey.receiver.read(cut))
            .isInstanceOf(DamagedDataException.class);
      }
    }
    byte[] bytes = journey.bytes(new Named());
    bytes[1] = Scalars.TRUE;
    assertThatThrownBy(() -> journey.receiver.read(new ByteInput(bytes)))
        .isInstanceOf(DamagedDataException.class)
        .hasMessageContaining("java.lang.Boolean is where a java.lang.String belongs");
  }

  private static void useOften(Journey journey, Object record, int times) {
    for (int i = 0; i < times; i++) {
      journey.receiver.read(new ByteInput(journey.bytes(record)));
    }
  }

  private static boolean isCompiled(Codec codec, Object record) {
    return ((RecordCodec) codec).forms().of(record.getClass()).code.getClass().isHidden();
  }

  private static String text(Random random) {
    return oneOf(random, null, "", "é" + random.nextInt(), "日本", "long".repeat(50));
  }

  @SafeVarargs
  private static <T> T oneOf(Random random, T... choices) {
    return choices[random.nextInt(choices.length)];
  }
}
