package bulti.core.transport;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import bulti.core.message.RecordData;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.function.UnaryOperator;
import javax.crypto.Cipher;
import javax.crypto.spec.IvParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** What can be read on a connection without TLS. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class EncryptionTest {
  interface Mirror {
    CompletableFuture<byte[]> message(byte[] bytes);

    @RecordData
    CompletableFuture<byte[]> records(int copies);
  }

  private static final class Served implements Mirror {
    @Override
    public CompletableFuture<byte[]> message(byte[] bytes) {
      return CompletableFuture.completedFuture(bytes);
    }

    @Override
    public CompletableFuture<byte[]> records(int copies) {
      return copies < 0
          ? CompletableFuture.failedFuture(new IOException("password"))
          : CompletableFuture.completedFuture("record".repeat(copies).getBytes(ISO_8859_1));
    }
  }

  private static Door door() throws IOException {
    return new Door(Map.of(), peer -> peer.serve(Mirror.class, new Served(), Dispatch.DIRECT));
  }

  @Test
  void onlyRecordsInBulkCanBeRead() throws IOException {
    try (Door door = door();
        Relay relay = new Relay(door, UnaryOperator.identity())) {
      Mirror mirror = door.connect(relay.endpoint(), door.secret).proxy(Mirror.class);
      for (int copies : new int[] {1, 127, 1000, 30_001}) {
        byte[] sent = "password".repeat(copies).getBytes(ISO_8859_1);
        CompletableFuture<byte[]> records = mirror.records(copies);
        assertThat(mirror.message(sent).join())
            .asString(ISO_8859_1)
            .isEqualTo("password".repeat(copies));
        assertThat(records.join()).asString(ISO_8859_1).isEqualTo("record".repeat(copies));
      }
      assertThatThrownBy(mirror.records(-1)::join).hasMessageContaining("password");

      assertThat(relay.heard().contains("record")).isTrue();
      assertThat(relay.heard().contains("password")).isFalse();
    }
  }

  @Test
  void noTwoDirectionsOrConnectionsShareAKey() throws IOException {
    List<String> blocks = new ArrayList<>();
    try (Door door = door()) {
      for (int connection = 0; connection < 2; connection++) {
        try (Relay relay = new Relay(door, UnaryOperator.identity())) {
          door.connect(relay.endpoint(), door.secret)
              .proxy(Mirror.class)
              .message(new byte[2000])
              .join();
          String heard = relay.heard();
          for (int at = 0; at + 16 <= heard.length(); at++) {
            blocks.add(heard.substring(at, at + 16));
          }
        }
      }
    }
    assertThat(blocks.stream().distinct().count()).isGreaterThan(8000).isEqualTo(blocks.size());
  }

  @Test
  void streamIsAesInCounterModeHoweverItIsCut() throws GeneralSecurityException {
    Random random = new Random(1);
    byte[] key = new byte[Secret.BYTES];
    byte[] plain = new byte[50_000];
    random.nextBytes(key);
    random.nextBytes(plain);
    Cipher reference = Cipher.getInstance("AES/CTR/NoPadding");
    reference.init(
        Cipher.ENCRYPT_MODE,
        new SecretKeySpec(key, 0, 16, "AES"),
        new IvParameterSpec(key, 16, 16));

    StreamCipher sender = new StreamCipher(key);
    ByteBuf out = Unpooled.buffer();
    for (int at = 0, count; at < plain.length; at += count) {
      count = Math.min(plain.length - at, random.nextInt(3000));
      sender.encrypt(plain, at, count, out);
    }
    byte[] wire = ByteBufUtil.getBytes(out);
    assertThat(wire).isEqualTo(reference.doFinal(plain));

    StreamCipher receiver = new StreamCipher(key);
    for (int at = 0, count; at < plain.length; at += count) {
      count = Math.min(plain.length - at, random.nextInt(40));
      receiver.decrypt(wire, at, count);
    }
    assertThat(wire).isEqualTo(plain);
  }
}
