package bulti.io.text;

import bulti.core.task.TaskScope;
import bulti.io.commit.OutputFolder;
import bulti.io.commit.PartFileSink;
import bulti.io.compress.StrictCodecs;
import bulti.io.store.Store;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Iterator;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.jspecify.annotations.Nullable;

/** Writes a line for each record, and a file for each partition. */
public final class TextSink extends PartFileSink {
  private static final long serialVersionUID = 1;

  private final Store store;
  private final @Nullable String codecName;

  /** A sink that compresses with the codec class of this name, if there is one. */
  public TextSink(Store store, OutputFolder folder, @Nullable String codecName) {
    super(folder);
    this.store = store;
    this.codecName = codecName;
  }

  @Override
  protected String extension() {
    return codecName == null ? "" : Compression.codec(store, codecName).getDefaultExtension();
  }

  @Override
  protected void write(Iterator<@Nullable Object> records, OutputStream file, TaskScope scope)
      throws IOException {
    try (OutputStream out = codecName == null ? file : Compression.wrap(file, store, codecName)) {
      LineWriter writer = new LineWriter(out, scope);
      records.forEachRemaining(writer);
      writer.flush();
    }
  }

  /** A class apart, so that plain text loads none of Hadoop's. */
  private static final class Compression {
    static CompressionCodec codec(Store store, String name) {
      return StrictCodecs.forWriting(name, store.hadoop().configuration());
    }

    static OutputStream wrap(OutputStream file, Store store, String name) throws IOException {
      return codec(store, name).createOutputStream(file);
    }
  }
}
