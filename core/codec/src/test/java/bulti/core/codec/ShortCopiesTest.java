package bulti.core.codec;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import bulti.core.bytes.ByteInput;
import bulti.core.bytes.ByteOutput;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;

class ShortCopiesTest {
  private final Random random = new Random(15);

  @Test
  void bytesArriveWhateverRoomIsLeftInEitherArray() {
    for (int round = 0; round < 30_000; round++) {
      int count = random.nextInt(42);
      int from = random.nextInt(10);
      byte[] source = bytes(from + count + random.nextInt(42));
      byte[] before = bytes(random.nextInt(10));
      ByteOutput out = new ByteOutput(random.nextInt(90));
      out.write(before);
      out.write(source, from, count);
      byte[] expected = Arrays.copyOf(before, before.length + count);
      System.arraycopy(source, from, expected, before.length, count);
      assertArrayEquals(expected, out.toArray());
    }
  }

  @Test
  void stringsArriveWhateverRoomIsLeftInEitherArray() {
    for (int round = 0; round < 30_000; round++) {
      String text = new String(bytes(random.nextInt(42)), ISO_8859_1);
      int from = random.nextInt(10);
      ByteOutput out = new ByteOutput(random.nextInt(90));
      out.write(bytes(from));
      Scalars.writeString(text, out);
      int end = out.size();
      out.write(bytes(random.nextInt(42)));
      ByteInput in = new ByteInput();
      in.reset(out.toArray(), from, end);
      Object read = Scalars.read(in.readByte(), in);
      assertEquals(text, read);
      assertEquals(text.hashCode(), read.hashCode());
      assertEquals(0, in.remaining());
    }
  }

  @Test
  void aRangeOutsideTheSourceIsRefused() {
    ByteOutput out = new ByteOutput(100);
    for (int[] range : new int[][] {{-1, 4}, {0, -1}, {62, 4}, {Integer.MAX_VALUE, 4}}) {
      assertThrows(
          IndexOutOfBoundsException.class, () -> out.write(new byte[64], range[0], range[1]));
    }
    assertEquals(0, out.size());
  }

  private byte[] bytes(int count) {
    byte[] bytes = new byte[count];
    random.nextBytes(bytes);
    return bytes;
  }
}
