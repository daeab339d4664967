package bulti.io.binary;

import bulti.core.plan.Source;
import bulti.core.plan.Split;
import bulti.core.settings.Settings;
import bulti.core.task.TaskScope;
import bulti.io.read.FileRange;
import bulti.io.read.InputFiles;
import bulti.io.read.SplitReader;
import bulti.io.store.Store;
import bulti.io.store.Store.Entry;
import bulti.io.store.Store.Packing;
import bulti.io.store.StoredInput;
import bulti.io.unpack.NamedCodec;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Byte arrays of one length, which lie end to end in files. */
public final class FixedLengthSource implements Source {
  private static final long serialVersionUID = 1;
  private static final int BUFFER_BYTES = 128 << 10;

  private final Store store;
  private final int recordLength;
  private final transient String paths;
  private final transient Settings settings;

  public FixedLengthSource(Store store, String paths, int recordLength, Settings settings) {
    if (recordLength <= 0) {
      throw new IllegalArgumentException("The record length is " + recordLength + ", not above 0.");
    }
    this.store = store;
    this.recordLength = recordLength;
    this.paths = paths;
    this.settings = settings;
  }

  @Override
  public List<FileRange> splits() throws IOException {
    long least = size("minsize", 1);
    long most = size("maxsize", Long.MAX_VALUE);
    List<FileRange> ranges = new ArrayList<>();
    for (Entry file : InputFiles.find(store, paths, InputFiles.Reader.NEW_API, settings)) {
      if (store.packing(file.path()) != Packing.PLAIN) {
        ranges.add(FileRange.whole(file));
      } else if (file.length() > 0) {
        long size = Math.max(least, Math.min(most, file.blockSize()));
        ranges.addAll(FileRange.cut(file, Math.max(recordLength, size - size % recordLength)));
      }
    }
    return ranges;
  }

  @Override
  public Iterator<byte[]> read(Split split, TaskScope scope) {
    FileRange range = (FileRange) split;
    return new SplitReader<>(range.path(), scope) {
      private InputStream in = InputStream.nullInputStream();
      private boolean isPlain;
      private long position = range.start();

      @Override
      protected String reached(long number) {
        return name
            + " as far as the record at byte "
            + (range.start() + (number - 1) * recordLength);
      }

      @Override
      protected void open() throws IOException {
        range.checkUnchanged(store);
        isPlain = range.length() == 0 || store.packing(name) == Packing.PLAIN;
        in = isPlain ? StoredInput.open(store, name, position) : new NamedCodec(store, name).open();
        in = new BufferedInputStream(in, BUFFER_BYTES);
      }

      @Override
      protected byte @Nullable [] fetch() throws IOException {
        if (isPlain && position >= range.end()) {
          return null;
        }
        byte[] record = in.readNBytes(recordLength);
        if (record.length == 0 && !isPlain) {
          return null;
        }
        if (record.length < recordLength) {
          throw new IOException(
              "Its record at byte "
                  + position
                  + " has "
                  + record.length
                  + " of "
                  + recordLength
                  + " bytes"
                  + (range.wasOpen() ? ", and it is still being written" : ""));
        }
        position += recordLength;
        metrics.inputBytes += recordLength;
        return record;
      }

      @Override
      protected void release() throws IOException {
        in.close();
      }
    };
  }

  private long size(String name, long fallback) {
    String key = "mapreduce.input.fileinputformat.split." + name;
    return Long.parseLong(store.option(key, Long.toString(fallback)).strip());
  }
}
