package bulti.io;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import bulti.core.plan.Source;
import bulti.core.plan.Split;
import java.io.IOException;
import java.net.URI;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSInputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.io.compress.DefaultCodec;
import org.apache.hadoop.io.compress.GzipCodec;
import org.apache.hadoop.mapred.TextInputFormat;
import org.apache.hadoop.security.token.SecretManager.InvalidToken;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import scala.Tuple2;

/** {@code ignoreCorruptFiles} skips what a decoder rejects, and nothing else. */
class SkippedFilesTest {
  private static final String CODECS = "io.compression.codecs";

  private final Application application =
      new Application(
          "spark.files.ignoreCorruptFiles", "true",
          "spark.hadoop.fs.expiring.impl", ExpiringFileSystem.class.getName(),
          "spark.hadoop.fs.expiring.impl.disable.cache", "true");
  private final HadoopSetup hadoop = application.hadoop;
  @TempDir Path home;

  @ParameterizedTest
  @CsvSource({"a,", "a.gz,gz", "a.bz2,bzip2", "a.zip,zip", "a.tar.xz,xz"})
  void anExpiredTokenIsNeverSkipped(String name, String format) throws IOException {
    String text = String.join("\n", new Random(1).longs(2_000).mapToObj(Long::toString).toList());
    byte[] bytes = format == null ? Packer.pack(text) : Packer.pack(text, format);
    String file = "expiring:" + Files.write(home.resolve(name), bytes);

    for (int validFor : new int[] {-1, 5, bytes.length / 2}) {
      hadoop.configuration().setInt(ExpiringFileSystem.VALID_FOR, validFor);
      for (Source source : textReaders(file)) {
        assertThatThrownBy(() -> application.records(source))
            .hasMessageContainingAll(name, "token is expired");
      }
      assertThatThrownBy(() -> application.records(Sources.binaryRecords(hadoop, file, 1)))
          .hasMessageContainingAll(name, "token is expired");
    }
  }

  @Test
  void aFailedReadIsNotTakenForTheEndOfABzip2File() throws IOException {
    Path file = home.resolve("a.bz2");
    try (var out = Files.newOutputStream(file)) {
      for (int stream = 0; stream < 40; stream++) {
        out.write(
            Packer.pack(
                String.join("\n", Application.numbered(stream + " ", 2_000)) + "\n", "bzip2"));
      }
    }
    Application strict =
        new Application(
            "spark.hadoop.fs.expiring.impl",
            ExpiringFileSystem.class.getName(),
            "spark.hadoop.fs.expiring.impl.disable.cache",
            "true");
    // A split that begins here fails while it looks for its first block.
    strict.hadoop.configuration().setLong(ExpiringFileSystem.VALID_FOR, Files.size(file) / 3);
    for (Source source :
        List.of(
            Sources.text(strict.hadoop, "expiring:" + file, 4),
            Sources.oldApiFile(strict.hadoop, "expiring:" + file, TextInputFormat.class, 4))) {
      Split third = source.splits().get(2);
      assertThatThrownBy(() -> source.read(third, strict.attempt(2)).forEachRemaining(line -> {}))
          .hasMessageContaining("token is expired");
    }
  }

  @Test
  void whatADecoderRejectsIsSkipped() throws IOException {
    byte[] zip = Packer.pack("lost", "zip");
    Files.write(home.resolve("a.zip"), Arrays.copyOf(zip, 36));
    Files.write(home.resolve("b.gz"), Arrays.copyOf(Packer.pack("lost", "gz"), 11));
    Files.writeString(home.resolve("c.bz2"), "lost");
    Files.writeString(home.resolve("d"), "sound");

    for (Source source : textReaders("expiring:" + home)) {
      assertThat(application.strings(source)).singleElement().asString().contains("sound");
    }
    assertThat(application.records(Sources.sequenceFile(hadoop, "expiring:" + home, 1))).isEmpty();
  }

  @Test
  void aSequenceFileIsNotSkippedForAnOutageOrAMissingCodec() throws IOException {
    application.save(
        Sinks.sequenceFile(hadoop, home + "/out", DefaultCodec.class),
        List.of(new Tuple2<>("k", "v")));
    String bytes = Files.readString(home.resolve("out/part-00000"), ISO_8859_1);
    Path unknown =
        Files.writeString(
            home.resolve("unknown"), bytes.replace("DefaultCodec", "UnknownCodec"), ISO_8859_1);

    assertThatThrownBy(
            () -> application.records(Sources.sequenceFile(hadoop, unknown.toString(), 1)))
        .hasMessageContaining("UnknownCodec");
    hadoop.configuration().setInt(ExpiringFileSystem.VALID_FOR, bytes.length() - 2);
    assertThatThrownBy(
            () -> application.records(Sources.sequenceFile(hadoop, "expiring:" + home + "/out", 1)))
        .hasMessageContaining("token is expired");
  }

  @Test
  void codecsThatOnlyASiteFileKnowsFailJustTheirOwnFiles() throws IOException {
    Path site =
        Files.writeString(
            home.resolve("core-site.xml"),
            """
            <configuration><property><name>io.compression.codecs</name><value>
              org.apache.hadoop.io.compress.GzipCodec, com.hadoop.compression.lzo.LzopCodec,
              com.example.FoldCodec
            </value></property></configuration>
            """);
    hadoop.configuration().addResource(site.toUri().toURL());

    for (Source source :
        textReaders(Files.write(home.resolve("a.gz"), Packer.pack("sound", "gz")))) {
      assertThat(application.strings(source)).singleElement().asString().contains("sound");
    }
    for (String codec : List.of("LzopCodec", "FoldCodec")) {
      Path file =
          Files.writeString(home.resolve(codec.equals("LzopCodec") ? "a.LZO" : "a.fold"), "packed");
      for (Source source : textReaders(file)) {
        assertThatThrownBy(() -> application.records(source))
            .hasMessageContainingAll(file.toString(), codec, "--jars");
      }
    }
  }

  @Test
  void anUnknownCodecThatTheJobListsFailsIt() throws IOException {
    hadoop.configuration().set(CODECS, "com.example.MisspeltCodec");

    for (Source source : textReaders(Files.writeString(home.resolve("a"), "sound"))) {
      assertThatThrownBy(() -> application.records(source))
          .hasStackTraceContaining("MisspeltCodec not found");
    }
  }

  @Test
  void aCodecThatOnlyTheDriverHasFailsJustItsOwnFiles() throws IOException {
    hadoop.configuration().set(CODECS, SealedCodec.class.getName());
    Files.writeString(home.resolve("a"), "sound");
    Files.write(home.resolve("b.box"), Packer.pack("sealed", "gz"));
    Source source = Sources.text(hadoop, home.toString(), 1);
    assertThat(application.strings(source)).containsExactly("sound", "sealed");
    List<? extends Split> splits = source.splits();

    ClassLoader own = Thread.currentThread().getContextClassLoader();
    try (URLClassLoader executors =
        new URLClassLoader(new URL[0], own) {
          @Override
          public Class<?> loadClass(String name) throws ClassNotFoundException {
            if (name.equals(SealedCodec.class.getName())) {
              throw new ClassNotFoundException(name);
            }
            return super.loadClass(name);
          }
        }) {
      Thread.currentThread().setContextClassLoader(executors);
      Source shipped = Application.ship(source, Source.class);
      assertThat(shipped.read(splits.get(0), application.attempt(0)).next()).isEqualTo("sound");
      assertThatThrownBy(() -> shipped.read(splits.get(1), application.attempt(1)).hasNext())
          .hasMessageContainingAll("b.box", "SealedCodec");
    } finally {
      Thread.currentThread().setContextClassLoader(own);
    }
  }

  private List<Source> textReaders(Object input) {
    String paths = input.toString();
    return List.of(
        Sources.text(hadoop, paths, 2),
        Sources.wholeTextFiles(hadoop, paths, 1),
        Sources.oldApiFile(hadoop, paths, TextInputFormat.class, 2),
        Sources.newApiFile(
            hadoop,
            hadoop.configuration(),
            paths,
            org.apache.hadoop.mapreduce.lib.input.TextInputFormat.class));
  }

  /** Gzip under an ending of its own. */
  public static final class SealedCodec extends GzipCodec {
    @Override
    public String getDefaultExtension() {
      return ".box";
    }
  }

  /** Local files, of which only so many bytes can be read before a token expires. */
  public static final class ExpiringFileSystem extends RawLocalFileSystem {
    /** The offset at which reads fail, or -1 for files that cannot even be opened. */
    static final String VALID_FOR = "test.valid.for";

    @Override
    public URI getUri() {
      return URI.create("expiring:///");
    }

    @Override
    public FileStatus getFileStatus(org.apache.hadoop.fs.Path path) throws IOException {
      FileStatus local = super.getFileStatus(path);
      return new FileStatus(
          local.getLen(), local.isDirectory(), 1, local.getBlockSize(), 0, local.getPath());
    }

    @Override
    public FSDataInputStream open(org.apache.hadoop.fs.Path file, int bufferSize)
        throws IOException {
      long validFor = getConf().getLong(VALID_FOR, Long.MAX_VALUE);
      if (validFor < 0) {
        throw new InvalidToken("The token is expired");
      }
      FSDataInputStream in = super.open(file, bufferSize);
      return new FSDataInputStream(
          new FSInputStream() {
            @Override
            public int read() throws IOException {
              if (in.getPos() >= validFor) {
                throw new InvalidToken("The token is expired");
              }
              return in.read();
            }

            @Override
            public int read(byte[] into, int at, int length) throws IOException {
              long left = validFor - in.getPos();
              return left <= 0 ? read() : in.read(into, at, (int) Math.min(length, left));
            }

            @Override
            public void seek(long position) throws IOException {
              in.seek(position);
            }

            @Override
            public long getPos() throws IOException {
              return in.getPos();
            }

            @Override
            public boolean seekToNewSource(long position) {
              return false;
            }

            @Override
            public void close() throws IOException {
              in.close();
            }
          });
    }
  }
}
