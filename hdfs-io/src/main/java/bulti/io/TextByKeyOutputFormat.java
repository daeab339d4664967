package bulti.io;

import bulti.io.text.KeyedLines;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.Locale;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.compress.GzipCodec;
import org.apache.hadoop.mapred.FileOutputFormat;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.RecordWriter;
import org.apache.hadoop.mapred.Reporter;
import org.apache.hadoop.util.Progressable;
import org.apache.hadoop.util.ReflectionUtils;
import org.jspecify.annotations.Nullable;

/**
 * Saves each pair's value as a line of text, in a subfolder that is named by its key. A partition
 * writes one file for each of its keys, and has only a few open at a time, in whatever order its
 * pairs come.
 */
public final class TextByKeyOutputFormat<K, V> extends FileOutputFormat<K, V> {
  /** What would make another folder, a URI or a glob of a name. */
  private static final String ESCAPED = "/%:\\*?[]{},";

  @Override
  public RecordWriter<K, V> getRecordWriter(
      @Nullable FileSystem unused, JobConf job, String part, Progressable progress) {
    KeyedLines lines = new KeyedLines(key -> create(job, folderOf(key), part));
    return new RecordWriter<>() {
      @Override
      public void write(@Nullable K key, @Nullable V value) throws IOException {
        if (key == null || value == null) {
          throw new IllegalArgumentException(
              "The pair (%s,%s) has a null, and so no folder or no line.".formatted(key, value));
        }
        lines.write(key.toString(), value.toString().getBytes(StandardCharsets.UTF_8));
      }

      @Override
      public void close(Reporter reporter) throws IOException {
        lines.close();
      }
    };
  }

  /** The key, with {@code %} and a code for each character that readers would not take as it is. */
  private static String folderOf(String key) {
    if (key.isEmpty()) {
      throw new IllegalArgumentException("An empty key names no folder.");
    }
    StringBuilder name = new StringBuilder();
    for (int at = 0; at < key.length(); at++) {
      char letter = key.charAt(at);
      boolean hides = at == 0 && (letter == '_' || letter == '.');
      if (hides || letter < ' ' || ESCAPED.indexOf(letter) >= 0) {
        name.append(String.format(Locale.ROOT, "%%%02X", (int) letter));
      } else {
        name.append(letter);
      }
    }
    return name.toString();
  }

  private static OutputStream create(JobConf job, String folder, String part) throws IOException {
    CompressionCodec codec =
        getCompressOutput(job)
            ? ReflectionUtils.newInstance(getOutputCompressorClass(job, GzipCodec.class), job)
            : null;
    String ending = codec == null ? "" : codec.getDefaultExtension();
    Path file = getTaskOutputPath(job, folder + "/" + part + ending);
    OutputStream out = file.getFileSystem(job).create(file, false);
    return codec == null ? out : codec.createOutputStream(out);
  }
}
