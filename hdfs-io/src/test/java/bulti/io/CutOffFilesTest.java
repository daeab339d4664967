package bulti.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import bulti.core.plan.Source;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.apache.hadoop.io.compress.BZip2Codec;
import org.apache.hadoop.io.compress.DefaultCodec;
import org.apache.hadoop.io.compress.GzipCodec;
import org.apache.hadoop.io.compress.Lz4Codec;
import org.apache.hadoop.io.compress.SnappyCodec;
import org.apache.hadoop.io.compress.ZStandardCodec;
import org.apache.hadoop.mapreduce.lib.input.SequenceFileInputFormat;
import org.apache.hadoop.mapreduce.lib.input.TextInputFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import scala.Tuple2;

class CutOffFilesTest {
  private final Application application = new Application();
  private final HadoopSetup hadoop = application.hadoop;
  @TempDir Path home;

  @ParameterizedTest
  @ValueSource(
      classes = {
        GzipCodec.class,
        DefaultCodec.class,
        BZip2Codec.class,
        SnappyCodec.class,
        Lz4Codec.class,
        ZStandardCodec.class
      })
  void everyTextReaderFailsWhereverTheFileIsCut(Class<?> codec) throws IOException {
    Path whole = saveText(codec, Application.numbered("order ", 8));
    byte[] bytes = Files.readAllBytes(whole);
    Path cut = home.resolve("cut-" + whole.getFileName());
    Files.write(cut, bytes);
    List<Callable<Source>> readers =
        List.of(
            () -> Sources.text(hadoop, cut.toString(), 2),
            () -> Sources.wholeTextFiles(hadoop, cut.toString(), 1),
            () ->
                Sources.newApiFile(
                    hadoop, hadoop.configuration(), cut.toString(), TextInputFormat.class));

    for (int length = 1; length < bytes.length; length++) {
      Files.write(cut, Arrays.copyOf(bytes, length));
      for (Callable<Source> reader : readers) {
        assertThat(catchThrowable(() -> application.records(reader.call())))
            .as("cut to %d of %d bytes, reader %d", length, bytes.length, readers.indexOf(reader))
            .hasMessageContaining(cut.toString());
      }
    }
  }

  @ParameterizedTest
  @ValueSource(
      classes = {
        GzipCodec.class,
        BZip2Codec.class,
        SnappyCodec.class,
        Lz4Codec.class,
        ZStandardCodec.class
      })
  void filesOfManyBlocksAndJoinedFilesAreReadWhole(Class<?> codec) throws IOException {
    List<String> lines = Application.numbered("order ", 50_000);
    Path once = saveText(codec, lines);
    Path twice = Files.copy(once, home.resolve("twice-" + once.getFileName()));
    Files.write(twice, Files.readAllBytes(once), StandardOpenOption.APPEND);

    assertThat(application.lines(twice, 5))
        .isEqualTo(Stream.concat(lines.stream(), lines.stream()).toList());
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aSequenceFileCutInsideARecordOrBlockFails(boolean blocks) throws IOException {
    hadoop.configuration().setInt("io.seqfile.compress.blocksize", 2_000);
    List<?> pairs =
        Application.numbered("value ", 600).stream().map(text -> new Tuple2<>(text, text)).toList();
    application.save(
        Sinks.sequenceFile(hadoop, home + "/out", blocks ? DefaultCodec.class : null), pairs);
    byte[] bytes = Files.readAllBytes(home.resolve("out/part-00000"));
    Path cut = Files.write(home.resolve("cut"), bytes);
    assertThat(application.records(Sources.sequenceFile(hadoop, cut.toString(), 4))).hasSize(600);

    for (int length : new int[] {2, 40, bytes.length / 2 + 1, bytes.length - 9, bytes.length - 1}) {
      Files.write(cut, Arrays.copyOf(bytes, length));
      for (Source source :
          List.of(
              Sources.sequenceFile(hadoop, cut.toString(), 4),
              Sources.newApiFile(
                  hadoop, hadoop.configuration(), cut.toString(), SequenceFileInputFormat.class))) {
        assertThat(catchThrowable(() -> application.records(source)))
            .as("cut to %d of %d bytes", length, bytes.length)
            .hasMessageContaining(cut.toString());
      }
    }
  }

  @Test
  void aCorruptFileIsSkippedOnRequest() throws IOException {
    Files.writeString(home.resolve("a.gz"), "this is no gzip");
    Files.writeString(home.resolve("b"), "sound\n");

    assertThat(new Application("spark.files.ignoreCorruptFiles", "true").lines(home, 1))
        .containsExactly("sound");
  }

  @Test
  void aDamagedChunkLengthAsksForNoHugeArray() throws IOException {
    Path file = Files.write(home.resolve("a.lz4"), new byte[] {0, 0, 1, 0, 127, -1, -1, -1, 5});

    assertThatThrownBy(() -> application.lines(file, 1))
        .hasMessageContainingAll("a.lz4", "damaged");
  }

  private Path saveText(Class<?> codec, List<String> lines) throws IOException {
    Path folder = home.resolve("out");
    application.save(Sinks.text(hadoop, folder.toString(), codec), lines);
    assertThat(application.lines(folder, 2)).isEqualTo(lines);
    return folder.resolve(Application.names(folder).get(1));
  }
}
