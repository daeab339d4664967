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
    int lines = 1;
    for (byte each : bytes) {
      lines += each == '\n' ? 1 : 0;
    }
    return lines;
  }

  @Override
  public String toString() {
    return new String(bytes, StandardCharsets.UTF_8);
  }
}
