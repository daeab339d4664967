package bulti.core.transport;

import static org.assertj.core.api.Assertions.assertThat;

import bulti.core.bytes.DamagedDataException;
import bulti.core.message.BlockId;
import bulti.core.message.BlockStatus;
import bulti.core.message.ExecutorAddress;
import bulti.core.message.MapOutput;
import bulti.core.message.Outcome;
import bulti.core.message.RemoteFailure;
import bulti.core.message.TaskReport;
import bulti.core.message.TaskSpec;
import bulti.core.plan.ShuffleId;
import bulti.core.settings.Settings;
import bulti.core.task.TaskMetrics;
import com.sun.management.ThreadMXBean;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class WireTest {
  private static final ExecutorAddress ADDRESS =
      new ExecutorAddress("7", "höst\ud800", 7337, List.of("/a", "/b"));
  private static final MapOutput OUTPUT =
      new MapOutput(ADDRESS, Long.MAX_VALUE, 1, Long.MIN_VALUE, 0);
  private static final TaskSpec SPEC =
      new TaskSpec(
          300, 2, 3, 0, 5, 0, 1, Map.of(new BlockId(1, 5), new byte[] {1, 2}), Map.of("k", "v"));

  private static List<Object> samples() {
    TaskMetrics metrics = new TaskMetrics();
    metrics.runNanos = 123_456_789;
    metrics.heaviestKey = new TaskMetrics.HeavyKey("key", 9);
    List<Object> samples =
        new ArrayList<>(
            List.of(SPEC, new BlockStatus(new BlockId(1, 2), BlockStatus.State.EVICTED, 3, 4)));
    for (Outcome outcome :
        List.of(
            new Outcome.Collected(List.of(new byte[0], new byte[] {1}, new byte[5000])),
            new Outcome.Mapped(OUTPUT),
            new Outcome.FetchFailed(new ShuffleId(1, 0), null, true, "gone"),
            new Outcome.Failed(RemoteFailure.of(new IOException("broken")), true),
            new Outcome.Abandoned(""))) {
      samples.add(new TaskReport(4, outcome, metrics, List.of(new byte[] {9})));
    }
    return samples;
  }

  private static List<byte[]> encode(Object value) {
    MessageOutput out = new MessageOutput();
    WireFormat.of(value.getClass()).write(value, out);
    return out.finish();
  }

  static byte[] frames(List<List<byte[]>> messages, int bufferBytes) {
    MessageFramer writer = new MessageFramer();
    messages.forEach(message -> writer.add(message, true, () -> {}));
    ByteArrayOutputStream stream = new ByteArrayOutputStream();
    while (!writer.isEmpty()) {
      ByteBuf buffer = Unpooled.buffer(bufferBytes);
      writer.fill(buffer);
      stream.writeBytes(ByteBufUtil.getBytes(buffer));
      stream.writeBytes(ByteBufUtil.getBytes(MessageFramer.heartbeat(Unpooled.buffer())));
    }
    return stream.toByteArray();
  }

  private static byte[] damaged(byte[] bytes, Random random) {
    byte[] copy =
        Arrays.copyOf(
            bytes, random.nextInt(4) == 0 ? 1 + random.nextInt(bytes.length) : bytes.length);
    for (int left = 1 + random.nextInt(4); left > 0; left--) {
      int at = random.nextInt(random.nextBoolean() ? copy.length : Math.min(copy.length, 12));
      Arrays.fill(
          copy, at, Math.min(copy.length, at + 1 + random.nextInt(4)), (byte) random.nextInt(256));
    }
    return copy;
  }

  private static void assertReadOrRefused(long mostAllocated, Runnable read) {
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    long before = threads.getCurrentThreadAllocatedBytes();
    try {
      read.run();
    } catch (DamagedDataException e) {
      assertThat(e.getMessage()).isNotBlank();
    }
    assertThat(threads.getCurrentThreadAllocatedBytes() - before).isLessThan(mostAllocated);
  }

  @Test
  void messagesArriveAsTheyWereSent() {
    for (Object sample : samples()) {
      MessageInput in = new MessageInput(encode(sample));
      assertThat(WireFormat.of(sample.getClass()).read(in))
          .usingRecursiveComparison()
          .isEqualTo(sample);
      in.requireEnd();
    }
  }

  @Test
  void launchAndReportTakeAFewDozenBytes() {
    assertThat(encode(SPEC).get(0)).hasSizeLessThan(40);
    TaskReport report =
        new TaskReport(
            300, new Outcome.Collected(List.of(new byte[4])), new TaskMetrics(), List.of());
    assertThat(encode(report).get(0)).hasSizeLessThan(50);
  }

  @Test
  void messagePastTwoGibibytesPassesInFrames() {
    byte[] chunk = new byte[64 << 20];
    List<byte[]> parts = encode(new Outcome.Collected(Collections.nCopies(33, chunk)));
    assertThat(parts.subList(0, 33)).allMatch(part -> part == chunk);
    MessageFramer writer = new MessageFramer();
    writer.add(parts, false, () -> {});
    ByteBuf buffer = Unpooled.buffer(1 << 20);
    long carried = 0;
    while (!writer.isEmpty()) {
      writer.fill(buffer.clear());
      while (buffer.isReadable()) {
        int count = buffer.skipBytes(1 + Integer.BYTES).readInt();
        assertThat(count).isLessThanOrEqualTo(MessageFramer.MAX_FRAME_BYTES);
        buffer.skipBytes(count);
        carried += count;
      }
    }
    assertThat(carried).isEqualTo(33L * chunk.length + parts.get(33).length);
  }

  @Property(tries = 150, seed = "1")
  void framesSurviveAnyCutting(@ForAll long seed) {
    Random random = new Random(seed);
    List<List<byte[]>> sent = new ArrayList<>();
    for (int left = 1 + random.nextInt(5); left > 0; left--) {
      List<byte[]> parts = new ArrayList<>();
      for (int more = 1 + random.nextInt(3); more > 0; more--) {
        byte[] part = new byte[random.nextInt(1 << random.nextInt(18))];
        random.nextBytes(part);
        parts.add(part);
      }
      sent.add(parts);
    }
    ByteBuf stream =
        Unpooled.wrappedBuffer(frames(sent, 10 + random.nextInt(1 << random.nextInt(18))));
    List<List<byte[]>> received = new ArrayList<>();
    MessageDeframer reader = new MessageDeframer(received::add);
    while (stream.isReadable()) {
      reader.read(
          stream.readSlice(
              Math.min(stream.readableBytes(), 1 + random.nextInt(1 << random.nextInt(14)))));
    }
    assertThat(received).hasSameSizeAs(sent);
    for (int i = 0; i < sent.size(); i++) {
      assertThat(received.get(i)).usingElementComparator(Arrays::compare).isEqualTo(sent.get(i));
    }
  }

  @Property(tries = 500, seed = "2")
  void damagedFramesAreReadOrRefusedInLittleMemory(@ForAll long seed) {
    byte[] stream =
        damaged(
            frames(List.of(encode(SPEC), List.of(new byte[300], new byte[2])), 100),
            new Random(seed));
    assertReadOrRefused(
        20 << 20, () -> new MessageDeframer(message -> {}).read(Unpooled.wrappedBuffer(stream)));
  }

  @Property(tries = 300, seed = "3")
  void damagedMessagesAreReadOrRefusedInLittleMemory(@ForAll long seed) {
    Random random = new Random(seed);
    for (Object sample : samples()) {
      WireFormat form = WireFormat.of(sample.getClass());
      List<byte[]> parts = encode(sample);
      List<byte[]> changed =
          new ArrayList<>(random.nextBoolean() ? parts.subList(0, parts.size() - 1) : List.of());
      changed.add(damaged(parts.get(parts.size() - 1), random));
      assertReadOrRefused(4 << 20, () -> form.read(new MessageInput(changed)));
    }
  }

  @Property(tries = 300, seed = "4")
  void damagedGreetingsAreReadOrRefused(@ForAll long seed) {
    byte[] greeting = new Greeting(Liveness.of(Settings.DEFAULTS), null).encode();
    byte[] changed = Arrays.copyOf(damaged(greeting, new Random(seed)), Greeting.BYTES);
    assertReadOrRefused(4 << 20, () -> Greeting.decode(changed));
  }
}
