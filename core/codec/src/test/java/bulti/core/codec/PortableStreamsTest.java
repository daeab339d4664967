package bulti.core.codec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import bulti.core.bytes.ByteInput;
import bulti.core.bytes.DamagedDataException;
import bulti.core.group.Group;
import bulti.core.settings.Settings;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.apache.hadoop.io.Writable;
import org.junit.jupiter.api.Test;
import scala.Tuple2;

class PortableStreamsTest {
  static final class Word implements Writable {
    String text;

    static Word of(String text) {
      Word word = new Word();
      word.text = text;
      return word;
    }

    @Override
    public void write(DataOutput out) throws IOException {
      out.writeUTF(text);
    }

    @Override
    public void readFields(DataInput in) throws IOException {
      text = in.readUTF();
    }

    @Override
    public String toString() {
      return text;
    }
  }

  record Visit(String page, int seconds) implements Serializable {}

  private static final List<Object> RECORDS =
      Arrays.asList(
          null,
          "a",
          new Tuple2<>(1L, List.of(new Visit("p", 2))),
          Word.of("w"),
          Group.of(new Object[] {3L}));

  private static byte[] write(Settings settings, Iterator<?> records) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    PortableStreams.Writer writer = new PortableStreams(settings, Journey.LOADER).newWriter(bytes);
    while (records.hasNext()) {
      writer.write(records.next());
    }
    writer.finish();
    return bytes.toByteArray();
  }

  private static List<Object> read(byte[] bytes) throws IOException {
    List<Object> records = new ArrayList<>();
    new PortableStreams(Settings.DEFAULTS, Journey.LOADER)
        .read(new ByteArrayInputStream(bytes))
        .forEachRemaining(records::add);
    return records;
  }

  @Property(tries = 50, seed = "1")
  void recordsArriveAsJavaSerializationDeliversThem(@ForAll long seed) throws Exception {
    List<Object> records =
        LongStream.range(0, 10).mapToObj(i -> RandomGraphs.of(seed + i)).toList();
    List<Object> arrived = read(write(Settings.DEFAULTS, records.iterator()));
    assertThat(arrived).hasSameSizeAs(records);
    for (int i = 0; i < records.size(); i++) {
      assertThat(Portrait.of(arrived.get(i)))
          .isEqualTo(Portrait.of(Journey.byJava(records.get(i))));
    }
  }

  @Test
  void firstVersionsStreamsStillOpen() throws IOException {
    for (String name : List.of("java", "kryo")) {
      try (InputStream in = getClass().getResourceAsStream("portable-1-" + name + ".base64")) {
        assertThat(read(Base64.getMimeDecoder().decode(in.readAllBytes())))
            .hasToString(RECORDS.toString());
      }
    }
  }

  @Test
  void reusedObjectIsWrittenAsItWasEachTime() throws IOException {
    for (Settings settings : List.of(Settings.DEFAULTS, Journey.KRYO)) {
      int[] reused = {0};
      Iterator<int[]> records =
          IntStream.range(0, 3).peek(i -> reused[0] = i).mapToObj(i -> reused).iterator();
      assertThat(read(write(settings, records)))
          .containsExactly(new int[] {0}, new int[] {1}, new int[] {2});
    }
  }

  @Test
  void streamCutAnywhereFails() throws IOException {
    for (Settings settings : List.of(Settings.DEFAULTS, Journey.KRYO)) {
      byte[] whole = write(settings, RECORDS.iterator());
      assertThat(read(whole)).hasToString(RECORDS.toString());
      for (int length = 0; length < whole.length; length++) {
        byte[] cut = Arrays.copyOf(whole, length);
        assertThatThrownBy(() -> read(cut))
            .isInstanceOfAny(IOException.class, UncheckedIOException.class);
      }
    }
  }

  @Test
  void laterVersionIsRefusedClearly() throws IOException {
    byte[] bytes = write(Settings.DEFAULTS, RECORDS.iterator());
    bytes[4] = 3;
    assertThatThrownBy(() -> read(bytes)).hasMessageContaining("needs a later Bulti");
  }

  @Test
  void writablesTravelThroughCodecsOnEitherPath() {
    Journey journey = new Journey(Settings.DEFAULTS);
    Object record = new Tuple2<>(Word.of("key"), List.of(Word.of("value")));
    assertThat(journey.isFast(record)).isTrue();
    assertThat(journey.send(record)).hasToString("(key,[value])");
    assertThat(journey.send(new Samples.External(record)).part).hasToString("(key,[value])");
  }

  @Test
  void damagedWritableNeverReachesItsReader() {
    Journey journey = new Journey(Settings.DEFAULTS);
    byte[] bytes = journey.bytes(Word.of("word"));
    bytes[bytes.length - 1]++;
    assertThatThrownBy(() -> journey.receiver.read(new ByteInput(bytes)))
        .isInstanceOf(DamagedDataException.class);
  }
}
