package bulti.core.codec;

import bulti.core.bytes.ByteInput;
import bulti.core.bytes.ByteOutput;
import bulti.core.bytes.Codec;
import bulti.core.bytes.RecordSequence;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Sends each record the fastest way that delivers it faithfully. */
final class RecordCodec implements Codec {
  private static final int USUAL_DEPTH = 400;

  private final Forms forms;
  private final GeneralFormat general;
  private final GraphWriter writer;
  private final GraphReader reader;
  private final Codecs codecs;
  private final boolean tracksReferences;
  private @Nullable RecordDigest digest;

  RecordCodec(Codecs codecs, Forms forms, GeneralFormat general, boolean tracksReferences) {
    this.codecs = codecs;
    this.forms = forms;
    this.general = general;
    this.tracksReferences = tracksReferences;
    KryoParts kryoParts = general instanceof KryoRecords kryo ? new KryoParts(kryo) : null;
    writer = new GraphWriter(forms, tracksReferences, kryoParts);
    reader = new GraphReader(forms, tracksReferences, this);
  }

  /** Writes a record on as large a stack as it needs. False if forms cannot express it. */
  static boolean writeByForms(Object record, GraphWriter writer, ByteOutput out) {
    int start = out.size();
    if (writer.writeRecord(record, out, USUAL_DEPTH)) {
      return true;
    }
    out.resize(start);
    return writer.wasTooDeep() && writeDeep(record, writer, out);
  }

  Forms forms() {
    return forms;
  }

  @Override
  public void write(@Nullable Object record, ByteOutput out) {
    if (Scalars.tryWrite(record, out) || record == null) {
      return;
    }
    int start = out.size();
    try {
      if (!writeByForms(record, writer, out)) {
        out.resize(start);
        writeUnusual(record, out);
      }
    } catch (Throwable e) {
      out.resize(start);
      throw e;
    }
  }

  @Override
  public @Nullable Object read(ByteInput in) {
    int tag = in.readByte();
    if (Scalars.isScalarTag(tag)) {
      return Scalars.read(tag, in);
    } else if (tag == Tags.SCALAR_PAIR) {
      return PairForm.readScalars(in);
    } else if (tag == Tags.GENERAL) {
      return readGeneral(in);
    } else if (tag == Tags.DEEP) {
      return readDeep(in);
    } else if (tag == Tags.SHARING || tag == Tags.FIRST_SHARING) {
      return readSharing(tag == Tags.FIRST_SHARING, in);
    }
    return reader.readRecord(tag, in, USUAL_DEPTH);
  }

  @Override
  public boolean isCanonical(@Nullable Object key) {
    return key == null || Scalars.isScalar(key) || forms.of(key.getClass()).isCanonical();
  }

  @Override
  public RecordSequence newSequence(boolean mayChange) {
    return new SharingSequence(this, mayChange, tracksReferences);
  }

  @Override
  public boolean takeHashOrder() {
    return writer.takeHashOrder();
  }

  @Override
  public long digest(@Nullable Object record) {
    if (digest == null) {
      digest = codecs.newDigest();
    }
    return digest.of(record);
  }

  private static boolean writeDeep(Object record, GraphWriter writer, ByteOutput out) {
    out.writeByte(Tags.DEEP);
    boolean written = LargeStack.call(() -> writer.writeRecord(record, out, LargeStack.DEPTH));
    if (writer.wasTooDeep()) {
      throw LargeStack.exhausted();
    }
    return written;
  }

  private void writeUnusual(Object record, ByteOutput out) {
    int start = out.size();
    try {
      writeGeneral(record, out);
    } catch (StackOverflowError e) {
      out.resize(start);
      LargeStack.call(() -> writeGeneral(record, out));
    }
  }

  private boolean writeGeneral(Object record, ByteOutput out) {
    out.writeByte(Tags.GENERAL);
    int envelope = Envelope.begin(out);
    try {
      if (general.write(record, out)) {
        writer.noteHashOrder();
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    Envelope.seal(out, envelope, Tags.GENERAL);
    return true;
  }

  /** Reads what follows {@link Tags#GENERAL}. */
  @Nullable Object readGeneral(ByteInput in) {
    int count = Envelope.open(in, Tags.GENERAL);
    int from = in.take(count);
    try {
      return readGeneral(in.array(), from, count);
    } catch (StackOverflowError e) {
      return LargeStack.call(() -> Optional.ofNullable(readGeneral(in.array(), from, count)))
          .orElse(null);
    }
  }

  private @Nullable Object readGeneral(byte[] bytes, int from, int count) {
    try {
      return general.read(bytes, from, count);
    } catch (IOException e) {
      throw new UncheckedIOException(e.getMessage(), e);
    }
  }

  private @Nullable Object readDeep(ByteInput in) {
    int tag = in.readByte();
    return LargeStack.call(() -> Optional.ofNullable(reader.readRecord(tag, in, LargeStack.DEPTH)))
        .orElse(null);
  }

  private @Nullable Object readSharing(boolean first, ByteInput in) {
    int tag = in.readByte();
    reader.shareNext(first);
    return tag == Tags.DEEP ? readDeep(in) : reader.readRecord(tag, in, USUAL_DEPTH);
  }
}
