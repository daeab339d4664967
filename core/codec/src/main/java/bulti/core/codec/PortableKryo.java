package bulti.core.codec;

import bulti.core.bytes.ByteOutput;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.StreamCorruptedException;
import org.jspecify.annotations.Nullable;

/** Each record as a length and Kryo's bytes, then a length of nothing. */
final class PortableKryo {
  private PortableKryo() {}

  static final class Writer implements PortableStreams.Writer {
    private final DataOutputStream out;
    private final KryoRecords kryo;
    private final ByteOutput bytes = new ByteOutput(256);

    Writer(DataOutputStream out, KryoRecords kryo) {
      this.out = out;
      this.kryo = kryo;
    }

    @Override
    public void write(@Nullable Object record) throws IOException {
      bytes.clear();
      kryo.write(record, bytes);
      out.writeInt(bytes.size());
      out.write(bytes.array(), 0, bytes.size());
    }

    @Override
    public void finish() throws IOException {
      out.writeInt(0);
      out.flush();
    }
  }

  static final class Reader implements PortableStreams.Reader {
    private final DataInputStream in;
    private final KryoRecords kryo;
    private int length;

    Reader(DataInputStream in, KryoRecords kryo) {
      this.in = in;
      this.kryo = kryo;
    }

    @Override
    public boolean advance() throws IOException {
      length = in.readInt();
      if (length < 0) {
        throw new StreamCorruptedException("A record has a negative length.");
      }
      return length > 0;
    }

    @Override
    public @Nullable Object read() throws IOException {
      // This grows with the bytes that are really there, whatever the length claims.
      byte[] bytes = in.readNBytes(length);
      if (bytes.length < length) {
        throw new EOFException();
      }
      return kryo.read(bytes, 0, length);
    }
  }
}
