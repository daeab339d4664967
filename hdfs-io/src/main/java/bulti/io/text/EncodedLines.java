package bulti.io.text;

import java.nio.charset.StandardCharsets;

/** A record that is many lines already: UTF-8, with line feeds between them and none at the end. */
public final class EncodedLines {
  private final byte[] bytes;

  public EncodedLines(byte[] bytes) {
    this.bytes = bytes;
  }

  byte[] bytes() {
    return bytes;
  }

  int count() {
    return 1 + LineFeeds.count(bytes, 0, bytes.length);
  }

  @Override
  public String toString() {
    return new String(bytes, StandardCharsets.UTF_8);
  }
}
