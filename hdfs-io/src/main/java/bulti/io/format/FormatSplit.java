package bulti.io.format;

import bulti.core.closure.Closures;
import bulti.core.plan.Split;
import bulti.io.store.FileVersion;
import bulti.io.store.Store;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.Serializable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;
import org.apache.hadoop.util.ReflectionUtils;
import org.jspecify.annotations.Nullable;

/** An input split of either API, in its own encoding. */
final class FormatSplit implements Split {
  private static final long serialVersionUID = 1;

  /** The class of a {@link Writable} split; null for one that is {@link Serializable} instead. */
  private final @Nullable Class<?> writable;

  private final byte[] content;
  private final long length;
  private final Map<String, FileVersion> files = new HashMap<>();
  private final transient @Nullable List<String> hosts;

  FormatSplit(InputApi.Piece piece, Map<String, FileVersion> versions) throws IOException {
    if (piece.split() instanceof Writable split) {
      ByteArrayOutputStream bytes = new ByteArrayOutputStream();
      split.write(new DataOutputStream(bytes));
      writable = split.getClass();
      content = bytes.toByteArray();
    } else {
      writable = null;
      content = Closures.serialize(piece.split());
    }
    length = piece.length();
    for (FileSplit file : SplitFiles.of(piece.split())) {
      files.computeIfAbsent(file.getPath().toString(), versions::get);
    }
    String[] named = piece.hosts();
    hosts =
        named == null
            ? null
            : Stream.of(named).filter(host -> host != null && !host.equals("localhost")).toList();
  }

  Object restore(JobConf job) throws IOException {
    if (writable == null) {
      return Closures.deserialize(content, job.getClassLoader());
    }
    Writable split = (Writable) ReflectionUtils.newInstance(writable, job);
    split.readFields(new DataInputStream(new ByteArrayInputStream(content)));
    return split;
  }

  /** Fails if the file has since become one that this split does not fit. */
  void checkUnchanged(Store store, String file) throws IOException {
    FileVersion version = files.get(file);
    if (version != null) {
      version.check(store, file);
    }
  }

  long length() {
    return length;
  }

  @Override
  public List<String> hosts() {
    return hosts == null ? List.of() : hosts;
  }
}
