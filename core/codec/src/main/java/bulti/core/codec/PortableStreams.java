package bulti.core.codec;

import bulti.core.function.Cursor;
import bulti.core.settings.Settings;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.StreamCorruptedException;
import java.io.UncheckedIOException;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/**
 * Streams of records that name their own classes, and that every later release can read.
 *
 * <p>A stream is {@code BLTR}, a byte for the version, {@code J} or {@code K}, and the records by
 * Java serialization or by Kryo. It marks its own end, so one that is cut short fails.
 */
public final class PortableStreams {
  private static final int MAGIC = 0x424C5452;
  private static final int VERSION = 2;
  private static final int JAVA = 'J';
  private static final int KRYO = 'K';

  private final Settings settings;
  private final ClassLoader loader;

  /** Takes records one at a time. */
  public interface Writer {
    void write(@Nullable Object record) throws IOException;

    /** Marks the end, and flushes the stream without closing it. */
    void finish() throws IOException;
  }

  /** Gives records one at a time. */
  interface Reader {
    /** Steps to the next record, or to the end. */
    boolean advance() throws IOException;

    @Nullable Object read() throws IOException;
  }

  public PortableStreams(Settings settings, ClassLoader loader) {
    this.settings = settings;
    this.loader = loader;
  }

  public Writer newWriter(OutputStream out) throws IOException {
    boolean kryo = CodecSettings.asksForKryo(settings);
    DataOutputStream data = new DataOutputStream(new BufferedOutputStream(out));
    data.writeInt(MAGIC);
    data.writeByte(VERSION);
    data.writeByte(kryo ? KRYO : JAVA);
    return kryo
        ? new PortableKryo.Writer(data, kryoRecords(VERSION))
        : new PortableJava.Writer(data);
  }

  /** The stream's records, read as they are asked for. The caller closes {@code in}. */
  public Iterator<@Nullable Object> read(InputStream in) throws IOException {
    DataInputStream data = new DataInputStream(new BufferedInputStream(in));
    try {
      if (data.readInt() != MAGIC) {
        throw new StreamCorruptedException("It is not a file of records that Bulti wrote.");
      }
      int version = data.readUnsignedByte();
      int format = data.readUnsignedByte();
      if (version < 1 || version > VERSION || (format != JAVA && format != KRYO)) {
        throw new StreamCorruptedException(
            "Its records are in version " + version + " of the format, which needs a later Bulti.");
      }
      return recordsOf(
          format == JAVA
              ? new PortableJava.Reader(data, loader)
              : new PortableKryo.Reader(data, kryoRecords(version)));
    } catch (EOFException e) {
      throw cutShort();
    }
  }

  private KryoRecords kryoRecords(int version) {
    return new KryoRecords(settings, loader, new StreamTexts(), version == 1);
  }

  private static EOFException cutShort() {
    return new EOFException("The file of records is cut short.");
  }

  private static Cursor recordsOf(Reader reader) {
    return new Cursor() {
      @Override
      protected @Nullable Object advance() {
        try {
          return reader.advance() ? reader.read() : END;
        } catch (IOException e) {
          IOException cause = e instanceof EOFException ? cutShort() : e;
          throw new UncheckedIOException(cause.getMessage(), cause);
        }
      }
    };
  }
}
