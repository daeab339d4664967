package bulti.core.codec;

import bulti.core.settings.Settings;
import com.esotericsoftware.kryo.Kryo;

/** Kryo for a program that serializes values by itself. */
public final class UserKryo {
  private UserKryo() {}

  /** One that is set up as the application's own, and whose every value can be read alone. */
  public static Kryo create(Settings settings, ClassLoader loader) {
    return ApplicationKryo.create(settings, loader, new Unnumbered(), false);
  }

  private static final class Unnumbered implements TextTable {
    @Override
    public int numberOf(RepeatedText text) {
      return UNKNOWN;
    }

    @Override
    public RepeatedText textOf(int number) {
      throw new IllegalArgumentException("These bytes are part of a file of records.");
    }

    @Override
    public void learn(RepeatedText text) {}
  }
}
