package bulti.core.transport;

import io.netty.buffer.ByteBuf;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;

/**
 * Cuts queued messages into frames. A message is a list of byte arrays, its parts, which wait on
 * the heap as they are until the socket has room. Any thread adds; one thread writes.
 *
 * <p>A frame is its kind (a byte), the length of its part and its own length (two ints), and that
 * many bytes of the part. Given a cipher, it encrypts those bytes unless the kind says {@link
 * #CLEAR}.
 */
final class MessageFramer {
  static final int HEADER_BYTES = 1 + 2 * Integer.BYTES;

  /** The most that one frame carries. */
  static final int MAX_FRAME_BYTES = 64 << 10;

  static final int HEARTBEAT = 1;
  static final int PART = 2;
  static final int LAST_PART = 3;

  /** Added to the kind of a frame that bypasses the cipher. */
  static final int CLEAR = 0x10;

  private record Queued(List<byte[]> parts, boolean clear, Runnable gone) {}

  private final Queue<Queued> queue = new ConcurrentLinkedQueue<>();
  private @Nullable StreamCipher cipher;
  private int part;
  private int offset;

  /** Called by the thread that writes, before it does. */
  void encryptWith(@Nullable StreamCipher outgoing) {
    cipher = outgoing;
  }

  /** Queues a message. {@code gone} runs once it is written or dropped. */
  void add(List<byte[]> parts, boolean clear, Runnable gone) {
    queue.add(new Queued(parts, clear, gone));
  }

  boolean isEmpty() {
    return queue.isEmpty();
  }

  /** Appends frames while they fit into {@code out}, which has room for more than a header. */
  void fill(ByteBuf out) {
    for (Queued next = queue.peek();
        next != null && out.writableBytes() > HEADER_BYTES;
        next = queue.peek()) {
      byte[] bytes = next.parts().get(part);
      boolean last = part == next.parts().size() - 1;
      int count =
          Math.min(
              bytes.length - offset, Math.min(MAX_FRAME_BYTES, out.writableBytes() - HEADER_BYTES));
      out.writeByte((last ? LAST_PART : PART) | (next.clear() ? CLEAR : 0))
          .writeInt(bytes.length)
          .writeInt(count);
      if (cipher == null || next.clear()) {
        out.writeBytes(bytes, offset, count);
      } else {
        cipher.encrypt(bytes, offset, count, out);
      }
      offset += count;
      if (offset == bytes.length) {
        offset = 0;
        part = last ? 0 : part + 1;
        if (last) {
          queue.remove().gone().run();
        }
      }
    }
  }

  static ByteBuf heartbeat(ByteBuf out) {
    return out.writeByte(HEARTBEAT).writeInt(0).writeInt(0);
  }

  /** Drops what is queued. Any thread may, once the writing has ended. */
  void drop() {
    for (Queued next = queue.poll(); next != null; next = queue.poll()) {
      next.gone().run();
    }
  }
}
