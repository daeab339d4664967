package bulti.io.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;

class KeyedLinesTest {
  @Test
  void eachKeyGetsOneFileWithItsLinesInOrderAndFewAreOpen() throws IOException {
    Map<String, StringBuilder> expected = new HashMap<>();
    Map<String, String> files = new HashMap<>();
    Set<String> open = new HashSet<>();
    KeyedLines.Opener opener =
        key -> {
          open.add(key);
          assertThat(open).hasSizeLessThanOrEqualTo(8);
          assertThat(files).doesNotContainKey(key);
          return new ByteArrayOutputStream() {
            @Override
            public void close() {
              open.remove(key);
              files.put(key, toString(UTF_8));
            }
          };
        };
    Random random = new Random(1);
    try (KeyedLines lines = new KeyedLines(opener)) {
      for (int row = 0; row < 20_000; row++) {
        String key = "key" + random.nextInt(1 + row / 50);
        String line = row + "x".repeat(1_000);
        expected.computeIfAbsent(key, unused -> new StringBuilder()).append(line).append('\n');
        lines.write(key, line.getBytes(UTF_8));
      }
    }

    assertThat(open).isEmpty();
    assertThat(files.keySet()).isEqualTo(expected.keySet());
    expected.forEach((key, text) -> assertThat(files.get(key).contentEquals(text)).isTrue());
  }
}
