package bulti.io;

import static bulti.io.Packer.archive;
import static bulti.io.Packer.pack;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import bulti.core.plan.Source;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.stream.Stream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.hadoop.mapred.KeyValueTextInputFormat;
import org.apache.hadoop.mapreduce.lib.input.CombineTextInputFormat;
import org.apache.hadoop.mapreduce.lib.input.TextInputFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import scala.Tuple2;

/** Compressed files and archives give the rows of the text in them, on either store. */
@ParameterizedClass(name = "through Hadoop: {0}")
@ValueSource(booleans = {false, true})
class PackedFilesTest {
  private static final List<String> LINES = Application.numbered("zeile\tä", 300);
  private static final String TEXT = String.join("\n", LINES) + "\n";

  private final boolean throughHadoop;
  private final Application application;
  @TempDir Path home;

  PackedFilesTest(boolean hadoop) {
    throughHadoop = hadoop;
    application = Application.through(hadoop);
  }

  @ParameterizedTest
  @CsvSource({
    "A.CSV.GZ,gz",
    "A.BZ2,bzip2",
    "no-ending,gz",
    "a.txt,bzip2",
    "a.gz,zip",
    "a.bz2,gz",
    "a.gz,gz gz",
    "a.xz,xz",
    "a.zstd,zstd",
    "a.lz4,lz4-framed",
    "a.snappy,snappy-framed",
    "a.zip,zip",
    "a.tar,tar",
    "a.tgz,tar gz",
    "a.tar.gz,tar gz",
    "a.tar.bz2,tar bzip2",
    "a.tar.zst,gz tar zstd",
    "a.zip,zip zip"
  })
  void everyTextReaderUnpacks(String name, String formats) throws IOException {
    String file = put(name, pack("\uFEFF" + TEXT, formats.split(" ")));
    HadoopSetup hadoop = application.hadoop;

    assertThat(application.lines(file, 1)).isEqualTo(LINES);
    assertThat(application.lines(file, 5)).isEqualTo(LINES);
    assertThat(values(Sources.wholeTextFiles(hadoop, file, 2))).containsExactly(TEXT);
    assertThat(
            values(Sources.newApiFile(hadoop, hadoop.configuration(), file, TextInputFormat.class)))
        .isEqualTo(LINES);
    assertThat(
            application.strings(Sources.oldApiFile(hadoop, file, KeyValueTextInputFormat.class, 3)))
        .isEqualTo(LINES.stream().map(line -> "(" + line.replace('\t', ',') + ")").toList());
  }

  @Test
  void binaryFilesGivesThePackedBytes() throws IOException {
    byte[] zip = pack(TEXT, "zip");
    Source source = Sources.binaryFiles(application.hadoop, put("a.zip", zip), 1, each -> each);

    try (InputStream in =
        ((FileHandle) ((Tuple2<?, ?>) application.records(source).get(0))._2()).open()) {
      assertThat(in).hasBinaryContent(zip);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"zip", "tar"})
  void anArchiveIsReadAsAFolderIs(String format) throws IOException {
    byte[] fork = {0, 5, 22, 7, -1};
    String file =
        put(
            "export",
            archive(
                format,
                "./in/",
                "",
                "./in/a.csv",
                "\uFEFFone\r\nno final newline",
                "./in/._a.csv",
                fork,
                "__MACOSX/in/a.csv",
                fork,
                "in/empty",
                "",
                "in/_SUCCESS",
                "hidden",
                "in/deep/é.csv.gz",
                pack("\uFEFFlast", "gz")));

    assertThat(application.lines(file, 4)).containsExactly("one", "no final newline", "last");
    assertThat(application.records(Sources.wholeTextFiles(application.hadoop, file, 1)))
        .containsExactly(
            new Tuple2<>("file:" + file + "!/in/a.csv", "one\r\nno final newline"),
            new Tuple2<>("file:" + file + "!/in/empty", ""),
            new Tuple2<>("file:" + file + "!/in/deep/é.csv.gz", "last"));
    assertThat(
            values(
                Sources.oldApiFile(
                    application.hadoop, file, org.apache.hadoop.mapred.TextInputFormat.class, 2)))
        .containsExactly("one", "no final newline", "last");
  }

  @ParameterizedTest
  @CsvSource({"a.zip,zip,", "a.tar,tar,", "a.tgz,tar,gz", "a.tar.bz2,tar,bzip2"})
  void anEmptyArchiveHasNoLines(String name, String format, String compressor) throws IOException {
    byte[] empty = compressor == null ? archive(format) : pack(archive(format), compressor);
    String file = put(name, empty);

    assertThat(application.lines(file, 3)).isEmpty();
    assertThat(values(Sources.wholeTextFiles(application.hadoop, file, 1))).isEmpty();
    assertThat(
            values(Sources.oldApiFile(application.hadoop, file, KeyValueTextInputFormat.class, 2)))
        .isEmpty();
  }

  @Test
  void eachFileInAnArchiveIsDecodedAndNamedByItself() throws IOException {
    String file =
        put("a.zip", archive("zip", "a", "eins".getBytes(UTF_16), "b", "zwei".getBytes(UTF_16)));
    String latin = put("b.zip", archive("zip", "a", "fine\n", "b", "Bär".getBytes(ISO_8859_1)));

    assertThat(with("spark.bulti.text.encoding", "UTF-16").lines(file, 2))
        .containsExactly("eins", "zwei");
    assertThatThrownBy(() -> application.lines(latin, 2))
        .hasMessageContaining("b.zip!/b is not UTF-8 at byte 1");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"BZh91AY&SY", "BZh\u0001é", "x^2 é", "x\u0001y", "PK", "!<arch>", "070701"})
  void textThatBeginsLikeASignatureIsText(String start) throws IOException {
    List<String> lines = Stream.concat(Stream.of(start), LINES.stream()).toList();

    assertThat(application.lines(Files.write(home.resolve("utf"), lines), 3)).isEqualTo(lines);
  }

  @Test
  void textInAnotherCharsetThatBeginsLikeASignatureIsText() throws IOException {
    String file = put("latin", "BZh9 Bär\nBär".getBytes(ISO_8859_1));

    assertThat(with("spark.bulti.text.encoding", "latin1").lines(file, 2))
        .containsExactly("BZh9 Bär", "Bär");
  }

  @ParameterizedTest
  @CsvSource({"a.bz2,bzip2", "a.gz,gz", "a.zst,zstd"})
  void plainTextUnderACodecsEndingIsExplained(String name, String format) throws IOException {
    String file = put(name, pack(TEXT));

    assertThatThrownBy(() -> application.lines(file, 2))
        .hasMessageContainingAll(name, "not in " + format + " format", "rename");
  }

  @ParameterizedTest
  @ValueSource(strings = {"zip", "tar", "tar gz", "xz", "zstd", "lz4-framed", "bzip2", "gz"})
  void aPackedFileThatWasCutShortFails(String formats) throws IOException {
    String[] levels = formats.split(" ", -1);
    byte[] whole =
        levels[0].matches("zip|tar")
            ? pack(
                archive(levels[0], "a", "one\n", "b", "two\n"),
                Arrays.copyOfRange(levels, 1, levels.length))
            : pack("one\ntwo\n", levels);
    int step = throughHadoop ? 16 : 1;
    boolean isTar = formats.equals("tar");

    // Shorter than this, a file shows no sign of its format.
    for (int length = isTar ? 512 : 13; length < whole.length; length += isTar ? 128 : step) {
      String file = put("cut", Arrays.copyOf(whole, length));
      assertThat(catchThrowable(() -> application.lines(file, 1)))
          .as("cut to %d of %d bytes", length, whole.length)
          .hasMessageContaining(file);
    }
  }

  @Test
  void aZipWithAWrongChecksumFails() throws IOException {
    byte[] zip = pack(TEXT, "zip");
    zip[new String(zip, ISO_8859_1).lastIndexOf("PK\7\10") + 4]++;

    assertThatThrownBy(() -> application.lines(put("a.zip", zip), 1))
        .hasMessageContainingAll("a.zip", "checksum");
  }

  @Test
  void anArchiveThatCannotGiveAllItsRowsSaysWhy() throws IOException {
    ByteArrayOutputStream linked = new ByteArrayOutputStream();
    try (TarArchiveOutputStream tar = new TarArchiveOutputStream(linked)) {
      tar.putArchiveEntry(new TarArchiveEntry("copy", TarArchiveEntry.LF_LINK));
      tar.closeArchiveEntry();
    }
    byte[] encrypted = pack(TEXT, "zip");
    encrypted[6] |= 1;
    String twice = put("twice.tar", pack(TEXT, "tar"));
    Files.write(Path.of(twice), pack(TEXT, "tar"), StandardOpenOption.APPEND);

    assertRefused(twice, "after the end");
    assertRefused(put("a.tar", linked.toByteArray()), "a.tar!/copy is a link");
    assertRefused(put("a.zip", encrypted), "encrypted");
    assertRefused(put("b.zip", archive("zip", "_only.csv", TEXT)), "no file to read");
    assertRefused(put("a.xlsx", archive("zip", "[Content_Types].xml", "<Types/>")), "spreadsheet");
    assertRefused(
        put("a.7z", Base64.getDecoder().decode("N3q8ryccAASNm9UPAAAAAAAAAAAAAAAAAAAAAAAAAAA=")),
        "7z archive");
  }

  @Test
  void aCombiningFormatRefusesAnArchive() throws IOException {
    HadoopSetup hadoop = application.hadoop;
    Source source =
        Sources.newApiFile(
            hadoop,
            hadoop.configuration(),
            put("a.zip", pack(TEXT, "zip")),
            CombineTextInputFormat.class);

    assertThatThrownBy(() -> application.records(source))
        .hasMessageContainingAll("a.zip", "archive");
  }

  @Test
  void anArchiveDoesNotUnpackWithoutBound() throws IOException {
    // One frame of a zstd stream holds a mebibyte of a hidden file, and is there 130 times.
    byte[] frame = pack(new byte[1 << 20], "zstd");
    TarArchiveEntry hidden = new TarArchiveEntry(".zeros");
    hidden.setSize(130L << 20);
    byte[] header = new byte[512];
    hidden.writeEntryHeader(header);
    ByteArrayOutputStream bomb = new ByteArrayOutputStream();
    bomb.write(pack(header, "zstd"));
    for (int i = 0; i < 130; i++) {
      bomb.write(frame);
    }
    bomb.write(pack("row", "tar", "zstd"));
    String file = put("a.tar.zst", bomb.toByteArray());

    assertThatThrownBy(() -> with("spark.files.ignoreCorruptFiles", "true").lines(file, 1))
        .hasMessageContainingAll(file, "500 times its size", "spark.bulti.text.maxUnpackRatio");
    assertThat(with("spark.bulti.text.maxUnpackRatio", "1000000").lines(file, 1))
        .containsExactly("row");
    assertRefused(put("deep", pack(TEXT, "gz ".repeat(9).split(" "))), "more than 8 levels");
  }

  @Test
  void excerptsOfAPackedFileAreTheSameShareOfAllItsLines() throws IOException {
    List<String> lines = new Random(1).longs(40_000).sorted().mapToObj(Long::toString).toList();
    Source source =
        Sources.text(application.hadoop, put("rows", pack(String.join("\n", lines), "gz")), 2);

    List<String> sample =
        application.strings(Objects.requireNonNull(source.excerpts(source.splits(), 1)));
    assertThat(sample).hasSizeBetween(500, 1_500).anyMatch(line -> line.startsWith("-"));
    assertThat(lines.subList(30_000, 40_000)).contains(sample.get(sample.size() - 1));
  }

  private void assertRefused(String file, String why) {
    assertThatThrownBy(() -> application.lines(file, 1)).hasMessageContainingAll(file, why);
  }

  private Application with(String key, String value) {
    return throughHadoop
        ? new Application(key, value, "spark.hadoop.any", "thing")
        : new Application(key, value);
  }

  private List<String> values(Source pairs) throws IOException {
    return application.records(pairs).stream()
        .map(pair -> String.valueOf(((Tuple2<?, ?>) pair)._2()))
        .toList();
  }

  private String put(String name, byte[] bytes) throws IOException {
    return Files.write(home.resolve(name), bytes).toString();
  }
}
