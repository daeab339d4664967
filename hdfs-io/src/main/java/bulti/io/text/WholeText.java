package bulti.io.text;

import bulti.io.read.FileLoader;
import bulti.io.store.HadoopStore;
import java.io.IOException;
import java.io.InputStream;

/** Reads a file as one string. */
public record WholeText(TextRules rules) implements FileLoader {
  @Override
  public Object load(HadoopStore store, String file) throws IOException {
    TextDecoder decoder = new TextDecoder(store, file, rules);
    byte[] content;
    try (InputStream in = decoder.openContent()) {
      content = in.readNBytes(rules.limit());
      if (in.read() >= 0) {
        throw rules.tooLong(file, "(its whole content)");
      }
    }
    decoder.checkMark(content, content.length);
    return decoder.decode(content, 0, content.length, 0);
  }
}
