package bulti.executor.table;

import static org.assertj.core.api.Assertions.assertThat;

import bulti.executor.records.Workbench;
import java.io.IOException;
import java.io.Serializable;
import java.util.AbstractMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class KeyTableTest {
  private final EncodedKey key = new EncodedKey(Workbench.CODECS.newCodec());

  @Test
  void oneNumberAmongOtherKeysMakesNoTableDirect() throws IOException {
    try (Workbench bench = new Workbench(Workbench.AMPLE)) {
      KeyTable table = new KeyTable(bench.workspace.memory().reserve());
      for (int i = 1; i <= 600; i++) {
        key.set(i == 512 ? (Object) i : "key " + i);
        table.claim(key);
      }

      assertThat(table.isDirect()).isFalse();
    }
  }

  /** Equal tags may differ in their notes, and so in their bytes. */
  private static final class Tag implements Serializable {
    private static final long serialVersionUID = 1;

    private final int id;

    @SuppressWarnings("unused") // It is only serialized.
    private final int note;

    Tag(int id, int note) {
      this.id = id;
      this.note = note;
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof Tag tag && id == tag.id;
    }

    @Override
    public int hashCode() {
      return id % 3;
    }
  }

  /** Counts how often it is asked, and is otherwise a number. */
  private record Counted(int id) implements Serializable {
    static int comparisons;

    @Override
    public boolean equals(Object other) {
      Counted.comparisons++;
      return other instanceof Counted counted && id == counted.id;
    }

    @Override
    public int hashCode() {
      return id;
    }
  }

  @Test
  void keysWithAWeakHashMeetTheirEqualsInAnyBytes() throws IOException {
    SplittableRandom random = new SplittableRandom(5);
    Map<Integer, Integer> numbers = new LinkedHashMap<>();
    List<Integer> expected = new ArrayList<>();
    List<Integer> claims = new ArrayList<>();
    try (Workbench bench = new Workbench(Workbench.AMPLE)) {
      KeyTable table = new KeyTable(bench.workspace.memory().reserve());
      for (int i = 0; i < 20_000; i++) {
        int id = random.nextInt(4_000);
        Integer known = numbers.putIfAbsent(id, numbers.size());
        expected.add(known == null ? ~numbers.get(id) : known);
        key.set(id % 5 == 0 ? id : new Tag(id, random.nextInt(2)));
        if (table.offer(key) || i == 19_999) {
          int count = table.waiting();
          Arrays.stream(table.claimAll(), 0, count).forEach(claims::add);
        }
      }
    }
    assertThat(claims).isEqualTo(expected);
  }

  @Test
  void keysWithOneHashAreNotComparedEachWithEach() throws IOException {
    Counted.comparisons = 0;
    try (Workbench bench = new Workbench(Workbench.AMPLE)) {
      KeyTable table = new KeyTable(bench.workspace.memory().reserve());
      for (int i = 0; i < 2_000; i++) {
        key.set(new AbstractMap.SimpleEntry<>(new Counted(i), i));
        assertThat(table.claim(key)).isEqualTo(~i);
      }
    }
    assertThat(Counted.comparisons).isLessThan(3 * 2_000);
  }

  @ParameterizedTest
  @CsvSource({
    "0, 1, 20000, true",
    "-9000, 1, 20000, true",
    "7, 200, 20000, true",
    "1700000000000, 3600000, 20000, true",
    "0, 1, 2000000000, false"
  })
  void keysKeepTheNumberOfTheirFirstComing(long first, long step, int range, boolean direct)
      throws IOException {
    SplittableRandom random = new SplittableRandom(range);
    List<Object> keys = new ArrayList<>();
    for (int i = 0; i < 50_000; i++) {
      keys.add(first + step * random.nextInt(range));
    }
    // These come after the last growth, and so find an index that was not made for them.
    keys.addAll(List.of(first - step, first + 1, (int) first, Long.MAX_VALUE, "text", first + 1));
    Map<Object, Integer> numbers = new LinkedHashMap<>();

    try (Workbench bench = new Workbench(Workbench.AMPLE)) {
      KeyTable table = new KeyTable(bench.workspace.memory().reserve());
      for (Object each : keys) {
        key.set(each);
        Integer known = numbers.putIfAbsent(each, numbers.size());
        assertThat(table.find(key)).isEqualTo(known == null ? -1 : known);
        assertThat(table.claim(key)).isEqualTo(known == null ? ~numbers.get(each) : known);
      }

      assertThat(table.isDirect()).isEqualTo(direct);
      numbers.forEach(
          (each, number) -> {
            table.load(number, key);
            assertThat(key.decode()).isEqualTo(each);
          });
    }
  }
}
