package bulti.sql.files.format;

import bulti.io.compress.StrictCodecs;
import bulti.io.store.Store;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Serializable;
import java.io.Writer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetEncoder;
import java.nio.charset.CodingErrorAction;
import java.nio.charset.StandardCharsets;
import java.nio.charset.UnmappableCharacterException;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeSet;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.jspecify.annotations.Nullable;

/** The charset, line end and compression of the text files of one write. */
public final class TextOutput implements Serializable {
  private static final long serialVersionUID = 1;
  private static final int BUFFER_CHARACTERS = 32 << 10;
  private static final String PACKAGE = "org.apache.hadoop.io.compress.";
  private static final String COMPRESS = "mapreduce.output.fileoutputformat.compress";
  private static final Map<String, String> CODECS =
      Map.of(
          "bzip2", "BZip2Codec",
          "deflate", "DeflateCodec",
          "gzip", "GzipCodec",
          "lz4", "Lz4Codec",
          "snappy", "SnappyCodec",
          "zstd", "ZStandardCodec");

  private final Store store;
  private final String charset;
  private final String lineSeparator;
  private final @Nullable String codec;
  private final String extension;

  /** For files whose names have this ending before their codec's. */
  public TextOutput(Store store, FormatOptions options, String ending) {
    this.store = store;
    this.charset = Objects.requireNonNullElse(options.charset(), StandardCharsets.UTF_8).name();
    this.lineSeparator = Objects.requireNonNullElse(options.lineSeparator(), "\n");
    this.codec = codecClass(options.find("compression", "codec"), store);
    this.extension = ending + (codec == null ? "" : codec(codec, store).getDefaultExtension());
  }

  public String extension() {
    return extension;
  }

  public String lineSeparator() {
    return lineSeparator;
  }

  /** A character that the charset lacks fails the write, where Java would put a question mark. */
  public Writer open(OutputStream file) throws IOException {
    OutputStream out = codec == null ? file : codec(codec, store).createOutputStream(file);
    CharsetEncoder encoder =
        Charset.forName(charset).newEncoder().onMalformedInput(CodingErrorAction.REPLACE);
    Writer strict =
        new OutputStreamWriter(out, encoder) {
          @Override
          public void write(char[] characters, int from, int count) throws IOException {
            try {
              super.write(characters, from, count);
            } catch (UnmappableCharacterException e) {
              throw new IOException(
                  "A row has a character that " + charset + " lacks. Choose another encoding.", e);
            }
          }
        };
    return new BufferedWriter(strict, BUFFER_CHARACTERS);
  }

  private static @Nullable String codecClass(@Nullable String option, Store store) {
    if (option == null) {
      return Boolean.parseBoolean(store.option(COMPRESS, "false").strip())
          ? store.option(COMPRESS + ".codec", PACKAGE + "DefaultCodec").strip()
          : null;
    }
    String word = option.toLowerCase(Locale.ROOT);
    if (word.equals("none") || word.equals("uncompressed")) {
      return null;
    } else if (CODECS.containsKey(word)) {
      return PACKAGE + CODECS.get(word);
    } else if (option.contains(".")) {
      return option;
    }
    throw FormatOptions.invalid(
        "compression", option, "none, a codec's class or one of " + new TreeSet<>(CODECS.keySet()));
  }

  private static CompressionCodec codec(String name, Store store) {
    return StrictCodecs.forWriting(name, store.hadoop().configuration());
  }
}
