package bulti.io;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import bulti.core.plan.Source;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.compress.BZip2Codec;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.compress.GzipCodec;
import org.apache.hadoop.util.ReflectionUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import scala.Tuple2;

class TextEncodingTest {
  private static final String ENCODING = "spark.bulti.text.encoding";
  private static final String LATIN = "Smith\n".repeat(50_000) + "B\u00c4r\n";

  @TempDir Path home;

  @Test
  void aByteThatIsNotUtf8IsLocatedInItsFile() throws IOException {
    Path file = Files.writeString(home.resolve("names.txt"), LATIN, ISO_8859_1);
    Application application = new Application();

    for (Source source :
        List.of(
            Sources.text(application.hadoop, file.toString(), 3),
            Sources.wholeTextFiles(application.hadoop, file.toString(), 1))) {
      assertThatThrownBy(() -> application.records(source))
          .hasMessageContainingAll("names.txt is not UTF-8 at byte 300001.", ENCODING, "=replace");
    }
  }

  @ParameterizedTest
  @ValueSource(classes = {GzipCodec.class, BZip2Codec.class})
  void aByteThatIsNotUtf8IsLocatedInCompressedContent(Class<?> type) throws IOException {
    CompressionCodec codec =
        (CompressionCodec) ReflectionUtils.newInstance(type, new Configuration(false));
    Path file = home.resolve("names" + codec.getDefaultExtension());
    try (OutputStream out = codec.createOutputStream(Files.newOutputStream(file))) {
      out.write("Smith\nB\u00c4r\n".getBytes(ISO_8859_1));
    }

    assertThatThrownBy(() -> new Application().lines(file, 2))
        .hasMessageContainingAll(file.toString(), "at byte 7 of its decompressed content");
    assertThat(new Application(ENCODING, "latin1").lines(file, 2)).containsExactly("Smith", "BÄr");
  }

  @Test
  void malformedBytesAreReplacedOnRequest() throws IOException {
    Path file = Files.writeString(home.resolve("names.txt"), LATIN, ISO_8859_1);

    assertThat(new Application("spark.bulti.text.malformed", "replace").lines(file, 3))
        .hasSize(50_001)
        .endsWith("B\uFFFDr");
  }

  @Test
  void ignoringCorruptFilesDoesNotSkipTextInAnotherCharset() throws IOException {
    Path file = Files.writeString(home.resolve("names.txt"), LATIN, ISO_8859_1);

    assertThatThrownBy(
            () -> new Application("spark.files.ignoreCorruptFiles", "true").lines(file, 1))
        .hasMessageContaining("not UTF-8");
  }

  @ParameterizedTest
  @CsvSource({
    "windows-1252,€ Zürich",
    "Shift_JIS,表示 東京",
    "EUC-KR,불티",
    "ISO-2022-JP,東京",
    "IBM037,Zürich",
    "UTF-16,🔥 \u0a0d\u0d0a",
    "UTF-16LE,🔥 \u0a0d",
    "UTF-32,🔥"
  })
  void anyCharsetIsReadOnRequest(String charset, String word) throws IOException {
    List<String> lines = Application.numbered(word, 9_000);
    String text = String.join("\r\n", lines);
    Path file = Files.writeString(home.resolve("file"), text, Charset.forName(charset));
    Application application = new Application(ENCODING, charset);

    assertThat(application.lines(file, 7)).isEqualTo(lines);
    assertThat(application.records(Sources.wholeTextFiles(application.hadoop, file.toString(), 1)))
        .containsExactly(new Tuple2<>("file:" + file, text));
  }

  @ParameterizedTest
  @CsvSource({
    "UTF-16LE,UTF-8",
    "UTF-16BE,UTF-8",
    "UTF-16LE,windows-1252",
    "UTF-16LE,UTF-16BE",
    "UTF-8,UTF-16",
    "UTF-8,latin1"
  })
  void aByteOrderMarkOfAnotherCharsetIsNamed(String written, String assumed) throws IOException {
    Path file =
        Files.writeString(
            home.resolve("cities"), "\uFEFFid\r\nZürich\r\n", Charset.forName(written));

    assertThatThrownBy(() -> new Application(ENCODING, assumed).lines(file, 2))
        .hasMessageContainingAll("cities", "byte-order mark of " + written.replaceAll(".E$", ""));
    assertThat(new Application(ENCODING, written).lines(file, 2)).containsExactly("id", "Zürich");
  }

  @Test
  void utf16ThatEndsInsideACharacterFails() throws IOException {
    Path file = Files.write(home.resolve("cut"), new byte[] {-1, -2, 'a', 0, 'b'});

    assertThatThrownBy(() -> new Application(ENCODING, "UTF-16").lines(file, 1))
        .hasMessageContaining("cut is not UTF-16 at byte 4");
  }

  @Test
  void aLinePastTheLimitIsRefusedAndOneAtItIsRead() throws IOException {
    Application application = new Application("spark.bulti.text.maxRecordSize", "1m");
    String longest = "x".repeat(1 << 20);
    Path fits = Files.writeString(home.resolve("fits"), "a\n" + longest + "\r\nb");
    Path beyond = Files.writeString(home.resolve("beyond"), "a\n" + longest + "x\nb");

    assertThat(application.lines(fits, 4)).containsExactly("a", longest, "b");
    assertThatThrownBy(() -> application.lines(beyond, 4))
        .hasMessageContainingAll("beyond", "at byte 2", "maxRecordSize");
    assertThatThrownBy(
            () ->
                application.records(Sources.wholeTextFiles(application.hadoop, fits.toString(), 1)))
        .hasMessageContainingAll("fits", "maxRecordSize");
  }

  @Test
  void hadoopsSettingThatSkipsLongLinesWorks() throws IOException {
    Path file = Files.writeString(home.resolve("file"), "a\n" + "x".repeat(50) + "\nb\n");

    assertThat(
            new Application("spark.hadoop.mapreduce.input.linerecordreader.line.maxlength", "10")
                .lines(file, 1))
        .containsExactly("a", "b");
  }

  @Test
  void anUnknownCharsetIsRefusedBeforeAnyTask() {
    assertThatThrownBy(() -> Sources.text(new Application(ENCODING, "klingon").hadoop, "x", 1))
        .hasMessageContainingAll(ENCODING, "klingon");
  }

  @Test
  void savedTextIsUtf8WhateverTheLengthsOfItsLines() throws IOException {
    List<String> lines = new ArrayList<>(List.of("", "é", "1234567é", "12345678é12345678", "불티🔥"));
    for (int length = (128 << 10) - 60; length <= (128 << 10) + 1; length++) {
      lines.add("y".repeat(length));
    }
    Application application = new Application();
    application.save(application.textSink(home.resolve("out")), lines);

    assertThat(Files.readString(home.resolve("out/part-00000")))
        .isEqualTo(String.join("\n", lines) + "\n");
  }
}
