package bulti.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import bulti.core.plan.Sink;
import bulti.core.task.TaskScope;
import bulti.io.commit.CommitRecovery;
import bulti.io.commit.FileTreeSink;
import bulti.io.commit.OutputFolder;
import bulti.io.commit.WriteMode;
import bulti.io.store.LocalStore;
import bulti.io.store.Store;
import java.io.IOException;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.UnaryOperator;
import org.apache.hadoop.mapred.FileAlreadyExistsException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Reruns: saves that replace or add to a folder, and those that find a dead one's work in it. */
class OverwriteTest {
  private final Application application = new Application();
  @TempDir Path home;
  private Path out;

  @BeforeEach
  void chooseFolder() {
    out = home.resolve("out");
  }

  @AfterEach
  void stopWatching() {
    WatchedFileSystem.watcher = WatchedFileSystem.NOBODY;
  }

  @ParameterizedTest
  @EnumSource
  void anOverwriteReplacesEverythingAndOnlyWhenItCommits(Saves saves) throws IOException {
    Saves.BY_NAME.write(out, true, "%=a", "mon/%=b", "notes=c", "_hidden=d").commit();
    Map<String, String> before = Saves.files(out);
    saves.overwrite(out, "true", "never").sink().abort();
    assertThat(Saves.files(out)).isEqualTo(before);

    Saves.Written save = saves.overwrite(out, "true", "new");
    assertThat(Saves.files(out)).containsAllEntriesOf(before);
    save.commit();
    assertThat(Saves.files(out).values()).containsExactly("", "new");
  }

  @Test
  void aFormatsOwnCommitterRunsAfterAnOverwrite() throws IOException {
    Saves.BY_NAME.write(out, true, "a", "b").commit();
    overwriteThroughCommitter("c").commit();

    assertThat(Saves.files(out)).containsOnlyKeys("_SUCCESS", "_summary", "day/part-00000");
    assertThat(Saves.rows(out)).containsExactly("c");
  }

  @Test
  void aFormatsOwnCommitterPublishesNoTaskOfADeadJob() throws IOException {
    Saves.BY_NAME.write(out, true, "old").commit();
    overwriteThroughCommitter("stale0", "stale1");
    renameMarks(mark -> mark + "0");

    overwriteThroughCommitter("fresh").commit();
    assertThat(Saves.rows(out)).containsExactly("fresh");
  }

  @Test
  void aFormatsOwnCommitterThatAbortsSparesWhatAnotherCommitHasSetAside() throws IOException {
    Saves.BY_NAME.write(out, true, "old").commit();
    Saves.Written failing = overwriteThroughCommitter("never");
    dieOnceItExists("mon", Saves.BY_NAME.overwrite(out, "true", "mon/%=a", "tue/%=b"));

    failing.sink().abort();
    assertThat(Saves.files(out).values()).containsExactly("", "old");
  }

  @Test
  void aSaveIntoASubfolderOutlastsTheRecoveryOfTheFolderAbove() throws IOException {
    Saves.BY_NAME.write(out, true, "mon/%=old", "tue/%=old").commit();
    Saves.Written dead = Saves.BY_NAME.overwrite(out, "subfolders", "mon/%=a", "wed/%=b");
    dieOnceItExists("wed", dead);

    Saves.JDK_TEXT.overwrite(out.resolve("mon"), "true", "by hand").commit();
    assertThat(application.lines(out + "/*", 1)).containsExactly("by hand", "old");
  }

  @ParameterizedTest
  @ValueSource(strings = {"list", "match"})
  void aListingThatFellIntoACommitIsMadeAgain(String call) throws IOException {
    Saves.JDK_TEXT.write(out, true, "old0", "old1").commit();
    Saves.Written save = Saves.JDK_TEXT.overwrite(out, "true", "new0", "new1", "new2");
    Store local = new LocalStore();
    String asked = call.equals("list") ? out.toString() : out + "/part-*";
    InvocationHandler commitsMeanwhile =
        (proxy, method, arguments) -> {
          Object answer = method.invoke(local, arguments);
          if (method.getName().equals(call)
              && arguments[0].equals(asked)
              && Files.exists(out.resolve("_temporary"))) {
            save.commit();
          }
          return answer;
        };
    CommitRecovery reader =
        new CommitRecovery(
            (Store)
                Proxy.newProxyInstance(
                    Store.class.getClassLoader(), new Class<?>[] {Store.class}, commitsMeanwhile));

    assertThat(call.equals("list") ? reader.list(asked) : reader.match(asked))
        .extracting(Store.Entry::name)
        .contains("part-00000", "part-00001", "part-00002");
  }

  @Test
  void theSecondModeReplacesOnlyTheDeepestFoldersThatWereWritten() throws IOException {
    save(WriteMode.CREATE, "y=1/m=1/a", "y=1/m=2/b", "y=1/m=2/c", "y=2/m=1/d", "notes");
    save(WriteMode.OVERWRITE_SUBFOLDERS, "y=1/m=2/e", "y=1/m=2/f", "y=1/m=3/g", "y=3/m=1/h");

    assertThat(Saves.rows(out))
        .containsExactly(
            "notes", "y=1/m=1/a", "y=1/m=2/e", "y=1/m=2/f", "y=1/m=3/g", "y=2/m=1/d", "y=3/m=1/h");
    assertThat(Application.names(out)).contains("_SUCCESS").doesNotContain("_temporary");
  }

  @Test
  void anAppendKeepsEveryFileAndReplacesNone() throws IOException {
    save(WriteMode.APPEND, "d/part-00000", "d/part-00001");
    save(WriteMode.APPEND, "d/part-00000.gz", "e/x");
    Map<String, String> before = Saves.files(out);
    assertThat(before).hasSize(5);

    assertThatThrownBy(() -> save(WriteMode.APPEND, "f/y", "e/x"))
        .hasMessageContaining("e/x exists");
    assertThat(Saves.files(out)).isEqualTo(before);
  }

  @ParameterizedTest
  @ValueSource(strings = {"../x", "/x", "a//b", "_temporary/x"})
  void aFileOutsideTheFolderIsRefusedAndTheFailedSaveLeavesNothing(String name) {
    assertThatThrownBy(() -> save(WriteMode.OVERWRITE, "a/b", name)).hasMessageContaining(name);
    assertThat(home).isEmptyDirectory();
  }

  @Test
  void theWorkingDirectoryIsNotOverwritten() {
    Sink sink = new Named(Sinks.folder(application.hadoop, ".", WriteMode.OVERWRITE));

    assertThatThrownBy(sink::open).hasMessageContaining("working directory");
  }

  /** The reader that takes the commit back dies too, at a step that moves on with the writer's. */
  @ParameterizedTest
  @CsvSource({"BY_NAME,subfolders,old2 new0 new1", "FLAT_BY_NAME,true,new0 new1"})
  void afterADeathAtAnyStepAReaderFindsTheOldOrTheNew(Saves saves, String mode, String rows)
      throws IOException {
    List<String> fresh = List.of(rows.split(" "));
    List<String> old = List.of("old2", "old0", "old1");
    for (int step = 1; ; step++) {
      out = home.resolve("out" + step);
      saves.write(out, true, "old0", "old1", "before/%=old2").commit();
      Saves.Written save = saves.overwrite(out, mode, "new0", "new1");
      AtomicInteger left = CommitFaultsTest.failFrom(step, Integer.MAX_VALUE);
      boolean committed = succeeds(save::commit);
      Application reader = Application.through(true);
      WatchedFileSystem.install(
          saves == Saves.BY_NAME ? WatchedFileSystem.class : WatchedFileSystem.Flat.class,
          reader.hadoop.configuration());
      CommitFaultsTest.ageLeases(out.resolve("_temporary"));
      CommitFaultsTest.failFrom(step, Integer.MAX_VALUE);
      succeeds(() -> reader.lines(out + "/*", 1));
      stopWatching();
      CommitFaultsTest.ageLeases(out.resolve("_temporary"));

      assertThat(reader.lines(out + "/*", 1))
          .as("step %d", step)
          .isIn(committed ? List.of(fresh) : List.of(old, fresh));
      assertThat(out.resolve("_SUCCESS")).as("step %d", step).exists();
      if (left.get() > 0) {
        assertThat(step).isGreaterThan(10);
        return;
      }
    }
  }

  @Test
  void theUnfinishedOutputOfAProcessThatIsGoneIsTakenOver() throws IOException {
    Saves.NEW_API.write(out, true, "stale");
    Files.writeString(out.resolve("part-r-00007"), "published before the crash");
    assertThatThrownBy(() -> Saves.JDK_TEXT.write(out, true, "early"))
        .isInstanceOf(FileAlreadyExistsException.class);

    // Another process has its id by now.
    renameMarks(mark -> mark + "0");
    Saves.JDK_TEXT.write(out, true, "fresh").commit();
    assertThat(Saves.files(out).values()).containsExactly("", "fresh");
  }

  @Test
  void soIsThatOfASilentDriverOnAnotherMachineThatDiedInMidCommit() throws IOException {
    Saves.Written dead = Saves.BY_NAME.write(out, true, "mon/%=stale", "tue/%=stale");
    dieOnceItExists("mon", dead);
    renameMarks(mark -> mark.replaceAll("at-\\d+-\\w+", "at-1-elsewhere"));

    Saves.BY_NAME.write(out, true, "wed/%=fresh").commit();
    assertThat(Saves.files(out).values()).containsExactly("", "fresh");
  }

  @Test
  void aDriverOnAnotherMachineThatGivesASignOfLifeKeepsItsFolder() throws Exception {
    String mark = "application_1_1.a.b.at-" + System.currentTimeMillis() + "-elsewhere-1-1";
    Path staging = Files.createDirectories(out.resolve("_temporary").resolve(mark)).getParent();
    FutureTask<Object> rival = new FutureTask<>(() -> Saves.JDK_TEXT.write(out, true, "never"));
    new Thread(rival).start();
    while (!rival.isDone()) {
      Files.write(staging.resolve(mark + ".alive-" + System.currentTimeMillis()), new byte[0]);
      LockSupport.parkNanos(20_000_000);
    }

    assertThatThrownBy(rival::get).hasCauseInstanceOf(FileAlreadyExistsException.class);
    assertThat(staging.resolve(mark)).exists();
  }

  @Test
  @Tag("slow")
  void aLongSaveGivesSignsOfLifeAndLeavesNone() throws IOException {
    Saves.Written save = Saves.JDK_TEXT.write(out, false, "a");
    while (!Application.names(out.resolve("_temporary")).toString().contains(".alive-")) {
      LockSupport.parkNanos(100_000_000);
    }
    save.commit();

    assertThat(Application.names(out)).containsExactly("_SUCCESS", "part-00000");
  }

  @Test
  void filesThatADeadOverwriteFoundAreNotTakenForItsOwn() throws IOException {
    Files.createDirectories(out);
    Files.writeString(out.resolve("part-00000"), "precious");
    Saves.JDK_TEXT.overwrite(out, "true", "stale");
    renameMarks(mark -> mark + "0");

    assertThatThrownBy(() -> Saves.JDK_TEXT.write(out, true, "never"))
        .isInstanceOf(FileAlreadyExistsException.class);
    assertThat(Saves.rows(out)).containsExactly("precious");
    Saves.JDK_TEXT.overwrite(out, "true", "fresh").commit();
    assertThat(Application.names(out)).containsExactly("_SUCCESS", "part-00000");
  }

  private Saves.Written overwriteThroughCommitter(String... rows) throws IOException {
    return Saves.BY_NAME.write(
        new Application("spark.bulti.output.overwrite", "true"),
        out,
        Map.of("mapred.output.committer.class", ExistingFolderTest.Summarizing.class.getName()),
        rows);
  }

  private void dieOnceItExists(String name, Saves.Written dead) throws IOException {
    WatchedFileSystem.watcher =
        (change, path) -> {
          if (Files.exists(out.resolve(name))) {
            throw new IOException("dead");
          }
        };
    assertThatThrownBy(dead::commit).hasMessage("dead");
    stopWatching();
    CommitFaultsTest.ageLeases(out.resolve("_temporary"));
  }

  private void renameMarks(UnaryOperator<String> change) throws IOException {
    Path staging = out.resolve("_temporary");
    for (String name : Application.names(staging)) {
      if (name.contains(".at-")) {
        Files.move(staging.resolve(name), staging.resolve(change.apply(name)));
      }
    }
  }

  private static boolean succeeds(OutputFolder.JobCommit work) {
    try {
      work.run();
      return true;
    } catch (IOException e) {
      return false;
    }
  }

  private void save(WriteMode mode, String... files) throws IOException {
    Sink sink = new Named(Sinks.folder(application.hadoop, out.toString(), mode));
    try {
      application.save(sink, List.of(files).stream().map(List::of).toArray(List<?>[]::new));
    } catch (IOException e) {
      sink.abort();
      throw e;
    }
  }

  /** Writes each record to the file that it names, and leaves that open. */
  private static final class Named extends FileTreeSink {
    private static final long serialVersionUID = 1;

    Named(OutputFolder folder) {
      super(folder);
    }

    @Override
    protected void write(Iterator<Object> records, TaskFiles files, TaskScope scope)
        throws IOException {
      while (records.hasNext()) {
        String name = (String) records.next();
        files.create(name).write(name.getBytes(StandardCharsets.UTF_8));
      }
    }
  }
}
