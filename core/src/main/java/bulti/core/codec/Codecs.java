package bulti.core.codec;

import bulti.core.settings.Settings;
import org.jspecify.annotations.Nullable;

/** An application's codecs in one process. They share what they learn about classes. */
public final class Codecs implements CodecProvider {
  private final NumberedClasses classes;
  private final Forms forms;
  private final @Nullable KryoRecords kryo;
  private final boolean tracksReferences;

  /** Refuses, with an {@link IllegalArgumentException}, a serializer that Bulti does not have. */
  public Codecs(Settings settings, ClassLoader loader, ClassTable table) {
    classes = new NumberedClasses(table, loader);
    kryo = CodecSettings.asksForKryo(settings) ? new KryoRecords(settings, loader) : null;
    forms = new Forms(classes, new FormChooser(classes, kryo));
    tracksReferences = kryo == null || settings.get(CodecSettings.KRYO_REFERENCE_TRACKING);
  }

  @Override
  public Codec newCodec() {
    return new RecordCodec(forms, kryo == null ? new JavaRecords(classes) : kryo, tracksReferences);
  }
}
