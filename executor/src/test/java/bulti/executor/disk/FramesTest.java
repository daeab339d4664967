package bulti.executor.disk;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import bulti.core.bytes.ByteInput;
import bulti.core.bytes.DamagedDataException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.SplittableRandom;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class FramesTest {
  @Property(tries = 100, seed = "4")
  void aFrameOpensToWhatWasSealed(@ForAll long seed) throws IOException {
    byte[] content = content(new SplittableRandom(seed));
    byte[] frame = new Frames(Compression.IF_HALVED).seal(content, content.length, byte[]::new);
    FrameReader reader = new FrameReader(new ByteArrayInputStream(frame));
    ByteInput records = new ByteInput();

    assertThat(reader.next(records)).isTrue();
    int start = records.position();
    assertThat(Arrays.copyOfRange(records.array(), start, start + records.remaining()))
        .isEqualTo(content);
    assertThat(reader.next(records)).isFalse();
  }

  @Property(tries = 600, seed = "5")
  void damageIsReportedBeforeAnythingIsAllocatedForIt(@ForAll long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    byte[] content = content(random);
    byte[] frame = new Frames(Compression.IF_HALVED).seal(content, content.length, byte[]::new);
    switch (random.nextInt(4)) {
      case 0 -> frame = Arrays.copyOf(frame, 1 + random.nextInt(frame.length - 1));
      case 1 -> Arrays.fill(frame, (byte) 0);
      case 2 -> frame[random.nextInt(Frames.HEADER_BYTES)] ^= (byte) (1 + random.nextInt(255));
      default -> frame[random.nextInt(frame.length)] ^= (byte) (1 + random.nextInt(255));
    }
    FrameReader reader = new FrameReader(new ByteArrayInputStream(frame));

    assertThatThrownBy(() -> reader.next(new ByteInput())).isInstanceOf(DamagedDataException.class);
  }

  @Test
  void repetitiveRecordsShrink() {
    byte[] content = "customer,region-7;".repeat(3000).getBytes(StandardCharsets.UTF_8);
    assertThat(new Frames(Compression.IF_HALVED).seal(content, content.length, byte[]::new))
        .hasSizeLessThan(content.length / 10);
    assertThat(new Frames(Compression.NEVER).seal(content, content.length, byte[]::new))
        .hasSize(Frames.HEADER_BYTES + content.length);
  }

  @Test
  void recordsThatShrinkByLessThanHalfAreCompressedOnlyForFilesPastThePageCache() {
    byte[] content = new byte[60_000];
    new SplittableRandom(1).nextBytes(content);
    Arrays.fill(content, 0, 25_000, (byte) 0);
    for (Compression compression : Compression.values()) {
      Frames frames = new Frames(compression);
      frames.seal(content, content.length, byte[]::new);

      assertThat(frames.seal(content, content.length, byte[]::new).length < content.length)
          .isEqualTo(compression == Compression.IF_A_THIRD_GOES);
    }
  }

  private static byte[] content(SplittableRandom random) {
    byte[] content = new byte[1 + random.nextInt(20_000)];
    int letters = random.nextBoolean() ? 2 : 256;
    for (int i = 0; i < content.length; i++) {
      content[i] = (byte) random.nextInt(letters);
    }
    return content;
  }
}
