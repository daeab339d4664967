package bulti.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import bulti.core.plan.Sink;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.FileAlreadyExistsException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;
import scala.Tuple2;

@ParameterizedClass
@EnumSource
class OutputCommitTest {
  private static final String APP_ID = "spark.app.id";

  private final Kind kind;
  private Path out;

  enum Kind {
    JDK_TEXT,
    HADOOP_TEXT,
    OLD_API,
    NEW_API
  }

  OutputCommitTest(Kind kind) {
    this.kind = kind;
  }

  @BeforeEach
  void chooseFolder(@TempDir Path home) {
    out = home.resolve("deep/out");
  }

  @Test
  void exactlyTheAttemptsWithTheDriversReceiptsArePublished() throws IOException {
    Save save = new Save().open();
    save.write(0, "lost");
    String first = save.write(0, "a");
    String second = save.write(1, "b");
    save.write(1, "late");
    assertThat(Application.names(out)).containsExactly("_temporary");
    save.sink.commit(List.of(first, second));

    assertThat(rows()).containsExactly("a", "b");
    assertThat(Application.names(out)).hasSize(3).startsWith("_SUCCESS");
  }

  @Test
  void anAttemptThatWakesAfterTheCommitChangesNothing() throws IOException {
    Save save = new Save().open();
    save.sink.commit(List.of(save.write(0, "a")));

    assertThatThrownBy(() -> save.write(0, "late")).isInstanceOf(IOException.class);
    assertThat(rows()).containsExactly("a");
    assertThat(Application.names(out)).hasSize(2);
  }

  @Test
  void aFailedSaveLeavesNothingEvenIfAnAttemptWakesLater() throws IOException {
    Save save = new Save().open();
    save.write(0, "a");
    save.sink.abort();

    assertThat(out).doesNotExist();
    assertThatThrownBy(() -> save.write(1, "late")).isInstanceOf(IOException.class);
    assertThat(out).doesNotExist();
  }

  @Test
  void aCommitThatFailsHalfWayIsUndone() throws IOException {
    Save save = new Save().open();
    String sound = save.write(0, "a");
    String lost = save.write(1, "b");
    save.application.hadoop.storeFor(List.of(out.toString())).delete(out + "/_temporary/" + lost);

    assertThatThrownBy(() -> save.sink.commit(List.of(sound, lost)))
        .isInstanceOf(IOException.class);
    assertThat(out.resolve("_SUCCESS")).doesNotExist();
    save.sink.abort();
    assertThat(out).doesNotExist();
  }

  @Test
  void anExistingFolderIsRefusedEvenIfEmpty() throws IOException {
    Files.createDirectories(out);

    assertThatThrownBy(() -> new Save().open())
        .isInstanceOf(FileAlreadyExistsException.class)
        .hasMessageContaining(out.toString());
    assertThat(out).isEmptyDirectory();
  }

  @Test
  void aFileInTheFoldersPlaceIsRefusedAndKept() throws IOException {
    Files.createDirectories(out.getParent());
    Files.writeString(out, "precious");

    assertThatThrownBy(() -> new Save().open()).isInstanceOf(FileAlreadyExistsException.class);
    assertThat(out).hasContent("precious");
  }

  @Test
  void ofSavesThatStartTogetherExactlyOneWrites() throws Exception {
    ExecutorService threads = Executors.newCachedThreadPool();
    for (int round = 0; round < 15; round++) {
      out = out.resolveSibling("round" + round);
      CyclicBarrier start = new CyclicBarrier(3);
      List<Callable<String>> rivals = new ArrayList<>();
      for (String name : List.of("a", "b", "c")) {
        Save save = new Save();
        rivals.add(
            () -> {
              start.await();
              try {
                save.open();
              } catch (FileAlreadyExistsException e) {
                return "";
              }
              save.sink.commit(List.of(save.write(0, name), save.write(1, name)));
              return name;
            });
      }
      StringBuilder winners = new StringBuilder();
      for (Future<String> rival : threads.invokeAll(rivals)) {
        winners.append(rival.get());
      }

      assertThat(rows()).containsExactly(winners.toString(), winners.toString());
    }
    threads.shutdown();
  }

  @Test
  void aLaterRunTakesOverItsApplicationsUnfinishedFolderAndTheEarlierCanDoNoHarm()
      throws IOException {
    Save earlier = new Save(APP_ID, "application_1_1").open();
    String stale = earlier.write(0, "stale");
    Files.writeString(out.resolve("part-00007"), "published before the crash\n");

    Save later = new Save(APP_ID, "application_1_1").open();
    String fresh = later.write(0, "fresh");
    assertThatThrownBy(() -> earlier.sink.commit(List.of(stale))).isInstanceOf(IOException.class);
    assertThatThrownBy(() -> earlier.sink.commit(List.of())).isInstanceOf(IOException.class);
    earlier.sink.abort();
    later.sink.commit(List.of(fresh));

    assertThat(rows()).containsExactly("fresh");
  }

  @Test
  void noOtherApplicationTakesOverAFolder() throws IOException {
    Save first = new Save(APP_ID, "application_1_1").open();

    for (Save rival : List.of(new Save(APP_ID, "application_1_10"), new Save(first.application))) {
      assertThatThrownBy(rival::open).isInstanceOf(FileAlreadyExistsException.class);
    }
    first.sink.commit(List.of(first.write(0, "a")));
    assertThat(rows()).containsExactly("a");
  }

  @Test
  void aLaterRunLeavesAFolderWithSuccessOrWithOthersFiles() throws IOException {
    new Save(APP_ID, "application_1_1").open();

    for (String name : List.of("_SUCCESS", "notes.txt")) {
      Path file = Files.createFile(out.resolve(name));
      assertThatThrownBy(() -> new Save(APP_ID, "application_1_1").open())
          .isInstanceOf(FileAlreadyExistsException.class);
      Files.delete(file);
    }
  }

  @Test
  void withoutValidationASaveReplacesPartsAndAFailedOneKeepsThem() throws IOException {
    Save first = new Save().open();
    first.sink.commit(List.of(first.write(0, "a"), first.write(1, "b")));

    Save failed = new Save("spark.hadoop.validateOutputSpecs", "false").open();
    failed.write(0, "never");
    failed.sink.abort();
    assertThat(rows()).containsExactly("a", "b");

    Save second = new Save("spark.hadoop.validateOutputSpecs", "false").open();
    second.sink.commit(List.of(second.write(0, "c")));
    assertThat(rows()).containsExactly("c");
    assertThat(Application.names(out)).hasSize(2).startsWith("_SUCCESS");
  }

  private List<String> rows() throws IOException {
    return new Application().lines(out, 1);
  }

  private final class Save {
    final Application application;
    final Sink sink;

    Save(String... settings) {
      this(new Application(settings));
    }

    Save(Application application) {
      this.application = application;
      HadoopSetup hadoop = application.hadoop;
      Configuration job = kind == Kind.JDK_TEXT ? null : hadoop.configuration();
      sink =
          switch (kind) {
            case JDK_TEXT, HADOOP_TEXT -> application.textSink(out);
            case OLD_API ->
                Sinks.oldApi(
                    hadoop,
                    FormatJobs.writingOld(
                        job,
                        out.toString(),
                        Text.class,
                        Text.class,
                        org.apache.hadoop.mapred.TextOutputFormat.class,
                        null));
            case NEW_API ->
                Sinks.newApi(
                    hadoop,
                    FormatJobs.writingNew(
                        job,
                        out.toString(),
                        Text.class,
                        Text.class,
                        org.apache.hadoop.mapreduce.lib.output.TextOutputFormat.class));
          };
    }

    Save open() throws IOException {
      sink.open();
      return this;
    }

    String write(int partition, String row) throws IOException {
      boolean pairs = kind == Kind.OLD_API || kind == Kind.NEW_API;
      return application.write(sink, partition, List.of(pairs ? new Tuple2<>(row, null) : row));
    }
  }
}
