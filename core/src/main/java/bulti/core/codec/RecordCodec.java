package bulti.core.codec;

import bulti.core.bytes.ByteInput;
import bulti.core.bytes.ByteOutput;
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

  RecordCodec(Forms forms, GeneralFormat general, boolean tracksReferences) {
    this.forms = forms;
    this.general = general;
    writer = new GraphWriter(forms, tracksReferences);
    reader = new GraphReader(forms, tracksReferences);
  }

  @Override
  public void write(@Nullable Object record, ByteOutput out) {
    if (Scalars.tryWrite(record, out) || record == null) {
      return;
    }
    int start = out.size();
    try {
      if (!writer.writeRecord(record, out, USUAL_DEPTH)) {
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
    }
    return reader.readRecord(tag, in, USUAL_DEPTH);
  }

  @Override
  public boolean isCanonical(@Nullable Object key) {
    return key == null || Scalars.isScalar(key) || forms.of(key.getClass()).isCanonical();
  }

  private void writeUnusual(Object record, ByteOutput out) {
    int start = out.size();
    if (writer.wasTooDeep()) {
      out.writeByte(Tags.DEEP);
      if (LargeStack.call(() -> writer.writeRecord(record, out, LargeStack.DEPTH))) {
        return;
      } else if (writer.wasTooDeep()) {
        throw LargeStack.exhausted();
      }
      out.resize(start);
    }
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
      general.write(record, out);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    Envelope.seal(out, envelope, Tags.GENERAL);
    return true;
  }

  private @Nullable Object readGeneral(ByteInput in) {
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
}
