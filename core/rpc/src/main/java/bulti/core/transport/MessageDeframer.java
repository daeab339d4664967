package bulti.core.transport;

import bulti.core.bytes.DamagedDataException;
import bulti.core.message.ShufflePort;
import io.netty.buffer.ByteBuf;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Puts the frames of a {@link MessageFramer} together again, holding no network buffer meanwhile.
 */
final class MessageDeframer {
  /** A longer part grows as its bytes arrive, so a false length cannot take the heap. */
  private static final int TRUSTED_BYTES = ShufflePort.MAX_READ_BYTES;

  private final Consumer<List<byte[]>> messages;
  private final ByteBuffer header = ByteBuffer.allocate(MessageFramer.HEADER_BYTES);
  private List<byte[]> parts = new ArrayList<>();
  private byte @Nullable [] part;
  private @Nullable StreamCipher cipher;
  private boolean clear;
  private int kind;
  private int partLength;
  private int filled;
  private int frameEnd;

  MessageDeframer(Consumer<List<byte[]>> messages) {
    this.messages = messages;
  }

  void decryptWith(@Nullable StreamCipher incoming) {
    cipher = incoming;
  }

  /**
   * Takes all of {@code in}, and hands on each message that it completes.
   *
   * @throws DamagedDataException if the bytes are no frames
   */
  void read(ByteBuf in) {
    while (in.isReadable()) {
      if (filled < frameEnd) {
        int count = Math.min(frameEnd - filled, in.readableBytes());
        in.readBytes(Objects.requireNonNull(part), filled, count);
        if (cipher != null && !clear) {
          cipher.decrypt(part, filled, count);
        }
        filled += count;
      } else {
        int count = Math.min(header.remaining(), in.readableBytes());
        in.readBytes(header.array(), header.position(), count);
        if (!header.position(header.position() + count).hasRemaining()) {
          header.flip();
          int marked = header.get();
          clear = (marked & MessageFramer.CLEAR) != 0;
          beginFrame(marked & ~MessageFramer.CLEAR, header.getInt(), header.getInt());
          header.clear();
        }
      }
      if (part != null && filled == partLength) {
        endPart(part);
      }
    }
  }

  private void beginFrame(int frameKind, int length, int count) {
    if (count < 0 || count > MessageFramer.MAX_FRAME_BYTES) {
      throw new DamagedDataException(
          "A frame of "
              + count
              + " bytes is past the limit of "
              + MessageFramer.MAX_FRAME_BYTES
              + ".");
    }
    if (frameKind == MessageFramer.HEARTBEAT && length == 0 && count == 0) {
      return;
    }
    boolean fits =
        part == null
            ? (frameKind == MessageFramer.PART || frameKind == MessageFramer.LAST_PART)
                && length >= 0
            : frameKind == kind && length == partLength;
    if (!fits || count > length - filled) {
      throw new DamagedDataException("A frame does not fit the message that it is in.");
    }
    kind = frameKind;
    partLength = length;
    frameEnd = filled + count;
    if (part == null) {
      part = new byte[length <= TRUSTED_BYTES ? length : TRUSTED_BYTES];
    } else if (frameEnd > part.length) {
      part = Arrays.copyOf(part, (int) Math.min(length, 8L * part.length));
    }
  }

  private void endPart(byte[] whole) {
    parts.add(whole);
    part = null;
    filled = 0;
    frameEnd = 0;
    if (kind == MessageFramer.LAST_PART) {
      List<byte[]> message = parts;
      parts = new ArrayList<>();
      messages.accept(message);
    }
  }
}
