package bulti.core.codec;

import bulti.core.bytes.ByteOutput;
import bulti.core.settings.Settings;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Records and their parts by Kryo, for any thread. Kryo is loaded only once it is needed. */
final class KryoRecords implements GeneralFormat {
  private final Settings settings;
  private final ClassLoader loader;
  private final boolean mayCustomize;
  private final TextTable texts;
  private final boolean firstFormat;

  /** Kryo is costly to set up, so tasks pass instances on. One that has failed is dropped. */
  private final Deque<ApplicationKryo> idle = new ArrayDeque<>();

  /** With {@code firstFormat}, it reads what a {@link FirstKryoFormat} describes. */
  KryoRecords(Settings settings, ClassLoader loader, TextTable texts, boolean firstFormat) {
    this.texts = texts;
    this.firstFormat = firstFormat;
    this.settings = settings;
    this.loader = loader;
    mayCustomize =
        !settings.get(CodecSettings.KRYO_REGISTRATORS).isEmpty()
            || settings.get(CodecSettings.KRYO_REGISTRATION_REQUIRED);
  }

  /**
   * Whether the application's registrators have changed how this class is written.
   *
   * @throws IllegalArgumentException if the class has to be registered, and is not
   */
  boolean isCustomized(Class<?> type) {
    if (!mayCustomize) {
      return false;
    }
    ApplicationKryo kryo = borrow();
    boolean customized = kryo.isCustomized(type);
    giveBack(kryo);
    return customized;
  }

  /**
   * Whether a watcher sees what forms would: a registrator may have changed how references are
   * tracked.
   */
  boolean canBeWatched() {
    ApplicationKryo kryo = borrow();
    boolean usual =
        kryo.getReferenceResolver() == kryo.references()
            && kryo.getReferences() == settings.get(CodecSettings.KRYO_REFERENCE_TRACKING);
    giveBack(kryo);
    return usual;
  }

  @Override
  public boolean write(@Nullable Object record, ByteOutput out) {
    return write(record, out, null);
  }

  /** Also tells the watcher of each object whose references Kryo keeps track of. */
  boolean write(@Nullable Object record, ByteOutput out, @Nullable Consumer<Object> watcher) {
    ApplicationKryo kryo = borrow();
    kryo.references().watch(watcher);
    boolean hashOrder = kryo.writeRecord(record, out);
    kryo.references().watch(null);
    giveBack(kryo);
    return hashOrder;
  }

  @Override
  public @Nullable Object read(byte[] bytes, int from, int count) {
    ApplicationKryo kryo = borrow();
    Object record = kryo.readRecord(bytes, from, count);
    giveBack(kryo);
    return record;
  }

  private ApplicationKryo borrow() {
    ApplicationKryo kryo;
    synchronized (idle) {
      kryo = idle.poll();
    }
    return kryo != null ? kryo : ApplicationKryo.create(settings, loader, texts, firstFormat);
  }

  private void giveBack(ApplicationKryo kryo) {
    synchronized (idle) {
      idle.push(kryo);
    }
  }
}
