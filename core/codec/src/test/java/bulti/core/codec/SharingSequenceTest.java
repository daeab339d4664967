package bulti.core.codec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import bulti.core.bytes.ByteInput;
import bulti.core.bytes.ByteOutput;
import bulti.core.bytes.RecordSequence;
import bulti.core.settings.Settings;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntFunction;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class SharingSequenceTest {
  record Row(int id, Object model, Object other) implements Serializable {}

  private int bytes;

  private List<Object> send(Settings settings, int count, IntFunction<Object> records) {
    Journey journey = new Journey(settings);
    ByteOutput out = new ByteOutput(0);
    RecordSequence sequence = journey.sender.newSequence(true);
    for (int i = 0; i < count; i++) {
      sequence.write(records.apply(i), out);
    }
    sequence.finish();
    bytes = out.size();
    List<Object> arrived = new ArrayList<>();
    for (ByteInput in = new ByteInput(out.toArray()); in.remaining() > 0; ) {
      arrived.add(journey.receiver.read(in));
    }
    assertThat(arrived).hasSize(count);
    return arrived;
  }

  private static int distinctModels(List<Object> rows) {
    Set<Object> models = Collections.newSetFromMap(new IdentityHashMap<>());
    rows.forEach(row -> models.add(((Row) row).model()));
    return models.size();
  }

  @Test
  void whatRecordsShareTravelsOnce() {
    List<Object> models =
        List.of(
            new long[1000],
            new int[1],
            "long".repeat(1000),
            CodecsTest.chain(500, 1),
            new ConcurrentHashMap<>(Map.of(1, List.of(2))),
            com.google.common.collect.ImmutableMap.of(1, 2, 3, 4));
    for (Settings settings : List.of(Settings.DEFAULTS, Journey.KRYO)) {
      List<Object> rows = send(settings, 6000, i -> new Row(i, models.get(i % 6), null));
      assertThat(distinctModels(rows)).isEqualTo(6);
      assertThat(bytes).isLessThan(100_000);
    }
  }

  @Property(tries = 200, seed = "6")
  void sequenceArrivesAsJavaDeliversItsRecordsTogether(@ForAll long seed) throws Exception {
    Object shared = RandomGraphs.withoutHooks(seed);
    List<Object> records = new ArrayList<>();
    for (int i = 0; i < 3; i++) {
      records.add(new Row(i, shared, RandomGraphs.withoutHooks(seed + i + 1)));
    }
    assertThat(Portrait.of(send(Settings.DEFAULTS, 3, records::get)))
        .isEqualTo(Portrait.of(Journey.byJava(records)));
  }

  @Test
  void eachRecordArrivesAsItWasWhenWritten() {
    int[] inner = {0};
    List<Object> middle = List.of(inner);
    // The change is two steps away from what a record refers to.
    List<Object> rows =
        send(
            Settings.DEFAULTS,
            1000,
            i -> {
              inner[0] = i < 500 ? i / 100 : i;
              return new Row(inner[0], i == 0 ? List.of(inner) : middle, null);
            });
    assertThat(rows)
        .allSatisfy(
            row ->
                assertThat((int[]) ((List<?>) ((Row) row).model()).get(0))
                    .containsExactly(((Row) row).id()));
    assertThat(distinctModels(rows.subList(100, 500))).isEqualTo(4);
  }

  @Test
  void sharingThatBeginsLateIsFound() {
    long[] model = new long[1 << 14];
    send(Settings.DEFAULTS, 12_000, i -> new Row(i, i < 10_000 ? null : model, null));
    assertThat(bytes).isLessThan(20 << 20);
  }

  @Test
  void largeObjectIsNotCheckedForEveryRecordYetALateChangeIsNoticed() {
    byte[] model = new byte[16 << 20];
    assertThat(distinctModels(send(Settings.DEFAULTS, 100_000, i -> new Row(i, model, null))))
        .isEqualTo(1);
    assertThatThrownBy(
            () ->
                send(
                    Settings.DEFAULTS,
                    1000,
                    i -> {
                      model[0] = (byte) (i / 900);
                      return new Row(i, model, null);
                    }))
        .hasMessageContaining("was changed while the task ran");
  }

  @Test
  void recordsThatNoFormCanWriteLieAmongTheOthers() {
    int[] model = {7};
    List<Object> rows =
        send(
            Settings.DEFAULTS, 5, i -> new Row(i, model, i % 2 == 0 ? Route.NEEDS_A_STREAM : null));
    assertThat(rows).allSatisfy(row -> assertThat((int[]) ((Row) row).model()).containsExactly(7));
    assertThat(distinctModels(rows)).isEqualTo(4);
  }
}
