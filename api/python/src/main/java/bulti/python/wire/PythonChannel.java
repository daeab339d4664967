package bulti.python.wire;

import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import org.jspecify.annotations.Nullable;

/**
 * A connection to a Python process. It sends pickles, which end by themselves, and receives {@link
 * Parcel}s. One thread uses it; any may close it.
 */
public final class PythonChannel implements Closeable {
  private static final int BUFFER_BYTES = 128 << 10;
  private static final int HEADER_BYTES = 1 + Long.BYTES + Integer.BYTES;

  private final SocketChannel socket;
  private final ByteBuffer incoming = ByteBuffer.allocateDirect(BUFFER_BYTES).flip();
  private final Outgoing outgoing = new Outgoing();

  /**
   * What Python sends: a letter for its kind, a number whose meaning depends on that, and bytes.
   */
  @SuppressWarnings("ArrayRecordComponent") // Parcels are never compared.
  public record Parcel(char kind, long number, byte[] body) {}

  PythonChannel(SocketChannel socket) {
    this.socket = socket;
  }

  /** Sends a value that {@link PlainPickles} can write. */
  public void send(@Nullable Object value) throws IOException {
    PlainPickles.write(value, outgoing);
    outgoing.flush();
  }

  /**
   * Waits for the next parcel.
   *
   * @throws EOFException if Python has closed the connection
   */
  public Parcel receive() throws IOException {
    while (incoming.remaining() < HEADER_BYTES) {
      fill();
    }
    char kind = (char) incoming.get();
    long number = incoming.getLong();
    byte[] body = new byte[incoming.getInt()];
    for (int at = 0; at < body.length; ) {
      if (!incoming.hasRemaining()) {
        fill();
      }
      int count = Math.min(incoming.remaining(), body.length - at);
      incoming.get(body, at, count);
      at += count;
    }
    return new Parcel(kind, number, body);
  }

  @Override
  public void close() {
    try {
      socket.close();
    } catch (IOException e) {
      // Nothing more is wanted of it.
    }
  }

  private void fill() throws IOException {
    int count = socket.read(incoming.compact());
    incoming.flip();
    if (count < 0) {
      throw new EOFException("Python has closed the connection.");
    }
  }

  private final class Outgoing extends OutputStream {
    private final ByteBuffer buffer = ByteBuffer.allocateDirect(BUFFER_BYTES);

    @Override
    public void write(int value) throws IOException {
      if (!buffer.hasRemaining()) {
        flush();
      }
      buffer.put((byte) value);
    }

    @Override
    public void write(byte[] bytes, int from, int length) throws IOException {
      for (int done = 0; done < length; ) {
        if (!buffer.hasRemaining()) {
          flush();
        }
        int count = Math.min(buffer.remaining(), length - done);
        buffer.put(bytes, from + done, count);
        done += count;
      }
    }

    @Override
    public void flush() throws IOException {
      for (buffer.flip(); buffer.hasRemaining(); ) {
        socket.write(buffer);
      }
      buffer.clear();
    }
  }
}
