package bulti.core.codec;

import bulti.core.bytes.Codec;
import bulti.core.bytes.CodecProvider;
import bulti.core.settings.Settings;
import org.jspecify.annotations.Nullable;

/** An application's codecs in one process. They share what they learn about classes. */
public final class Codecs implements CodecProvider {
  private final NumberedClasses classes;
  private final Forms forms;
  private final @Nullable KryoRecords kryo;
  private final boolean tracksReferences;

  /** A digest looks into the classes that the application writes by itself, too. */
  private final FormChooser digestChooser;

  private final Forms digestForms;

  /** Refuses, with an {@link IllegalArgumentException}, a serializer that Bulti does not have. */
  public Codecs(Settings settings, ClassLoader loader, ClassTable table) {
    classes = new NumberedClasses(table, loader);
    kryo =
        CodecSettings.asksForKryo(settings)
            ? new KryoRecords(settings, loader, classes, false)
            : null;
    forms = new Forms(classes, new FormChooser(classes, kryo != null, kryo));
    digestChooser = new FormChooser(classes, kryo != null, null);
    digestForms = new Forms(classes, digestChooser);
    tracksReferences = kryo == null || settings.get(CodecSettings.KRYO_REFERENCE_TRACKING);
  }

  @Override
  public Codec newCodec() {
    return new RecordCodec(
        this, forms, kryo == null ? new JavaRecords(classes) : kryo, tracksReferences);
  }

  RecordDigest newDigest() {
    return new RecordDigest(digestForms, digestChooser);
  }
}
