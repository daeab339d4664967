package bulti.executor.table;

import static org.assertj.core.api.Assertions.assertThat;

import bulti.executor.records.Workbench;
import java.io.IOException;
import java.util.ArrayList;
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
