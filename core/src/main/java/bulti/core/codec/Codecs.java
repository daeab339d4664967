package bulti.core.codec;

import bulti.core.bytes.ByteInput;
import bulti.core.bytes.ByteOutput;
import bulti.core.closure.Closures;
import bulti.core.settings.Settings;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** An application's codecs in one process. */
public final class Codecs implements CodecProvider {
  private final ClassLoader loader;

  public Codecs(Settings settings, ClassLoader loader, ClassTable table) {
    this.loader = loader;
  }

  @Override
  public Codec newCodec() {
    return new Codec() {
      @Override
      public void write(@Nullable Object record, ByteOutput out) {
        if (!Scalars.tryWrite(record, out)) {
          try {
            byte[] bytes = Closures.serialize(record);
            out.writeByte(Scalars.FIRST_OBJECT_TAG);
            out.writeCount(bytes.length);
            out.write(bytes, 0, bytes.length);
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
        }
      }

      @Override
      public @Nullable Object read(ByteInput in) {
        int tag = in.readByte();
        if (Scalars.isScalarTag(tag)) {
          return Scalars.read(tag, in);
        }
        int length = in.readCount();
        int start = in.take(length);
        try {
          return Closures.deserialize(Arrays.copyOfRange(in.array(), start, start + length), loader);
        } catch (IOException e) {
          throw new UncheckedIOException(e);
        }
      }

      @Override
      public boolean isCanonical(@Nullable Object key) {
        return Scalars.isScalar(key);
      }
    };
  }
}
