package bulti.core.codec;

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
import java.util.NoSuchElementException;
import org.jspecify.annotations.Nullable;

/**
 * Streams of records that name their own classes, and that every later release can read.
 *
 * <p>A stream is {@code BLTR}, a byte for the version, {@code J} or {@code K}, and the records by
 * Java serialization or by Kryo. It marks its own end, so one that is cut short fails.
 */
public final class PortableStreams {
  private static final int MAGIC = 0x424C5452;
  private static final int VERSION = 1;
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

  /** Writes all the records, and flushes {@code out} without closing it. */
  public void write(Iterator<?> records, OutputStream out) throws IOException {
    Writer writer = newWriter(out);
    while (records.hasNext()) {
      writer.write(records.next());
    }
    writer.finish();
  }

  public Writer newWriter(OutputStream out) throws IOException {
    boolean kryo = CodecSettings.asksForKryo(settings);
    DataOutputStream data = new DataOutputStream(new BufferedOutputStream(out));
    data.writeInt(MAGIC);
    data.writeByte(VERSION);
    data.writeByte(kryo ? KRYO : JAVA);
    return kryo
        ? new PortableKryo.Writer(data, new KryoRecords(settings, loader))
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
      if (version != VERSION || (format != JAVA && format != KRYO)) {
        throw new StreamCorruptedException(
            "Its records are in version " + version + " of the format, which needs a later Bulti.");
      }
      return new Records(
          format == JAVA
              ? new PortableJava.Reader(data, loader)
              : new PortableKryo.Reader(data, new KryoRecords(settings, loader)));
    } catch (EOFException e) {
      throw cutShort();
    }
  }

  private static EOFException cutShort() {
    return new EOFException("The file of records is cut short.");
  }

  private static final class Records implements Iterator<@Nullable Object> {
    private final Reader reader;
    private boolean advanced;
    private boolean ended;

    Records(Reader reader) {
      this.reader = reader;
    }

    @Override
    public boolean hasNext() {
      if (!advanced) {
        try {
          ended = !reader.advance();
        } catch (IOException e) {
          throw unchecked(e);
        }
        advanced = true;
      }
      return !ended;
    }

    @Override
    public @Nullable Object next() {
      if (!hasNext()) {
        throw new NoSuchElementException();
      }
      advanced = false;
      try {
        return reader.read();
      } catch (IOException e) {
        throw unchecked(e);
      }
    }

    private static UncheckedIOException unchecked(IOException failure) {
      IOException cause = failure instanceof EOFException ? cutShort() : failure;
      return new UncheckedIOException(cause.getMessage(), cause);
    }
  }
}
