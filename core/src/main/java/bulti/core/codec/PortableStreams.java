package bulti.core.codec;

import bulti.core.closure.Closures;
import bulti.core.settings.Settings;
import java.io.IOException;
import java.io.InputStream;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Streams of records that name their own classes, and that every later release can read. */
public final class PortableStreams {
  private final ClassLoader loader;

  public PortableStreams(Settings settings, ClassLoader loader) {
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
    return new Writer(new ObjectOutputStream(out));
  }

  /** The stream's records. The caller closes {@code in}. */
  public Iterator<@Nullable Object> read(InputStream in) throws IOException {
    List<@Nullable Object> records = new ArrayList<>();
    ObjectInputStream objects = new ObjectInputStream(in);
    while (objects.readBoolean()) {
      records.add(((Object[]) Closures.deserialize(objects.readNBytes(objects.readInt()), loader))[0]);
    }
    return records.iterator();
  }

  /** Takes records one at a time. */
  public static final class Writer {
    private final ObjectOutputStream out;

    private Writer(ObjectOutputStream out) {
      this.out = out;
    }

    public void write(@Nullable Object record) throws IOException {
      byte[] bytes = Closures.serialize(new Object[] {record});
      out.writeBoolean(true);
      out.writeInt(bytes.length);
      out.write(bytes);
    }

    /** Marks the end, and flushes the stream without closing it. */
    public void finish() throws IOException {
      out.writeBoolean(false);
      out.flush();
    }
  }
}
