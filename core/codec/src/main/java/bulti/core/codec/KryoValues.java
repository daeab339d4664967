package bulti.core.codec;

import bulti.core.bytes.ByteOutput;
import bulti.core.settings.Settings;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Single objects as Kryo's bytes, which stand alone and so outlive the application. */
public final class KryoValues {
  private final KryoRecords kryo;

  public KryoValues(Settings settings, ClassLoader loader) {
    kryo = new KryoRecords(settings, loader, new SpelledOut(), false);
  }

  public byte[] write(Object value) {
    ByteOutput out = new ByteOutput(64);
    kryo.write(value, out);
    return Arrays.copyOf(out.array(), out.size());
  }

  public @Nullable Object read(byte[] bytes) {
    return kryo.read(bytes, 0, bytes.length);
  }

  private static final class SpelledOut implements TextTable {
    @Override
    public int numberOf(RepeatedText text) {
      return UNKNOWN;
    }

    @Override
    public RepeatedText textOf(int number) {
      throw new IllegalArgumentException("The bytes are not those of one object.");
    }
  }
}
