package bulti.core.codec;

import bulti.core.settings.Setting;
import bulti.core.settings.Settings;
import bulti.core.settings.SettingsCatalog;
import java.util.List;

/** The settings that choose how records are serialized. */
public final class CodecSettings implements SettingsCatalog {
  static final String JAVA = "org.apache.spark.serializer.JavaSerializer";
  static final String KRYO = "org.apache.spark.serializer.KryoSerializer";

  public static final Setting<String> SERIALIZER = Setting.text("spark.serializer", JAVA);
  public static final Setting<List<String>> KRYO_REGISTRATORS =
      Setting.list("spark.kryo.registrator");
  public static final Setting<List<String>> KRYO_CLASSES =
      Setting.list("spark.kryo.classesToRegister");
  public static final Setting<Boolean> KRYO_REGISTRATION_REQUIRED =
      Setting.flag("spark.kryo.registrationRequired", false);
  public static final Setting<Boolean> KRYO_REFERENCE_TRACKING =
      Setting.flag("spark.kryo.referenceTracking", true);

  /**
   * Whether the application asks for Kryo.
   *
   * @throws IllegalArgumentException if it asks for a serializer that Bulti does not have
   */
  public static boolean asksForKryo(Settings settings) {
    String name = settings.get(SERIALIZER).strip();
    if (!name.equals(JAVA) && !name.equals(KRYO)) {
      throw new IllegalArgumentException(
          SERIALIZER.key()
              + " cannot be '"
              + name
              + "'. Leave it unset, or set it to "
              + KRYO
              + " and register serializers of your own through "
              + KRYO_REGISTRATORS.key()
              + ".");
    }
    return name.equals(KRYO);
  }
}
