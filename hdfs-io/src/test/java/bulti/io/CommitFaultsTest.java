package bulti.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import scala.Tuple2;

/** Saves into a folder that holds an earlier run's output, while the file system fails. */
class CommitFaultsTest {
  private static final List<String> OLD = List.of("old0", "old1", "old2");
  private static final List<String> NEW = List.of("new0", "new1");

  @TempDir Path home;

  @AfterEach
  void stopWatching() {
    WatchedFileSystem.watcher = WatchedFileSystem.NOBODY;
  }

  @ParameterizedTest
  @CsvSource({"JDK_TEXT,part-", "VERSION_TWO,part-r-", "FLAT_BY_NAME,day/part-"})
  void aFaultAtAnyStepLeavesTheOldOutputOrTheNew(Saves saves, String stem) throws IOException {
    for (int step = 1; ; step++) {
      Path out = oldOutput(step, stem);
      Map<String, String> before = Saves.files(out);
      Saves.Written save = saves.write(out, false, "new0", "new1");
      AtomicInteger left = failFrom(step, 1);
      try {
        save.commit();
        assertThat(Saves.rows(out)).as("step %d", step).isEqualTo(NEW);
        assertThat(out.resolve("_SUCCESS")).isEmptyFile();
      } catch (IOException e) {
        assertThat(Saves.files(out)).as("step %d", step).isEqualTo(before);
      }
      stopWatching();
      if (left.get() > 0) {
        assertThat(step).isGreaterThan(10);
        return;
      }
    }
  }

  /** A driver that dies does what one does whose every later call fails. */
  @ParameterizedTest
  @CsvSource({"JDK_TEXT,part-", "BY_NAME,day/part-"})
  void aDeathAtAnyStepLosesNothingAndARerunMixesNothing(Saves saves, String stem)
      throws IOException {
    for (int step = 1; ; step++) {
      Path out = oldOutput(step, stem);
      Saves.Written save = saves.write(out, false, "new0", "new1");
      AtomicInteger left = failFrom(step, Integer.MAX_VALUE);
      try {
        save.commit();
      } catch (IOException e) {
        assertThat(Saves.files(out).values()).as("step %d", step).containsAll(OLD);
      }
      stopWatching();
      if (Files.exists(out.resolve("_SUCCESS"))) {
        assertThat(Saves.rows(out)).as("step %d", step).isIn(OLD, NEW);
      }
      if (left.get() > 0) {
        return;
      }
      ageLeases(out.resolve("_temporary"));
      saves.write(out, false, "again").commit();
      assertThat(Saves.rows(out)).as("step %d", step).containsExactly("again");
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"JDK_TEXT", "FLAT_BY_NAME"})
  void aFaultAtAnyStepLeavesANewFolderWholeOrAbsent(Saves saves) throws IOException {
    for (int step = 1; ; step++) {
      Path out = home.resolve("out" + step);
      Saves.Written save = saves.write(out, true, "new0", "new1");
      AtomicInteger left = failFrom(step, 1);
      try {
        save.commit();
        assertThat(Saves.rows(out)).as("step %d", step).isEqualTo(NEW);
        assertThat(out.resolve("_SUCCESS")).exists();
      } catch (IOException e) {
        assertThat(out).as("step %d", step).doesNotExist();
      }
      stopWatching();
      if (left.get() > 0) {
        return;
      }
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"JDK_TEXT", "NEW_API"})
  void aFailedWriterLeavesAnotherWritersOutputAndWork(Saves saves) throws IOException {
    Path out = home.resolve("out");
    Saves.Written owner = saves.write(out, true, "never");
    saves.write(out, false, "other").commit();
    Saves.Written third = Saves.BY_NAME.write(out, false, "third=third");

    assertThatThrownBy(owner::commit).hasMessageContainingAll("part-", "Another writer");
    assertThat(Saves.rows(out)).containsExactly("other");
    assertThat(out.resolve("_SUCCESS")).exists();
    third.commit();
    assertThat(Saves.files(out).values()).containsExactly("", "other", "third");
  }

  @Test
  void savesThatCommitTogetherNeverMix() throws Exception {
    ExecutorService threads = Executors.newCachedThreadPool();
    for (int round = 0; round < 5; round++) {
      Path out = home.resolve("out" + round);
      List<Callable<Object>> commits = new ArrayList<>();
      for (String row : List.of("a", "b", "c")) {
        Saves.Written save = Saves.JDK_TEXT.write(out, false, row, row, row, row, row, row);
        commits.add(
            () -> {
              save.commit();
              return row;
            });
      }
      for (Future<Object> commit : threads.invokeAll(commits)) {
        commit.get();
      }

      assertThat(Saves.rows(out)).hasSize(6).containsOnly(Saves.rows(out).get(0));
      assertThat(out.resolve("_SUCCESS")).exists();
    }
    threads.shutdown();
  }

  @ParameterizedTest
  @EnumSource(names = {"FLAT_TEXT", "FLAT_BY_NAME", "SIMPLE_TEXT"})
  void onAnObjectStoreAnAbortCopiesNothingAndALateAttemptLeavesNothing(Saves saves)
      throws IOException {
    Path out = home.resolve("out");
    Saves.Written save = saves.write(out, true, "a");
    List<String> changes = new CopyOnWriteArrayList<>();
    WatchedFileSystem.watcher = (change, path) -> changes.add(change);
    save.sink().abort();

    assertThat(changes).contains("delete").doesNotContain("rename");
    Object late = saves == Saves.FLAT_BY_NAME ? new Tuple2<>("late", null) : "late";
    assertThatThrownBy(() -> save.application().write(save.sink(), 1, List.of(late)))
        .isInstanceOf(IOException.class);
    assertThat(out).doesNotExist();
  }

  /** As if the dead driver had last renewed its lease long ago. */
  static void ageLeases(Path staging) throws IOException {
    for (String name : Files.exists(staging) ? Application.names(staging) : List.<String>of()) {
      Files.deleteIfExists(staging.resolve("." + name + ".crc"));
      Files.move(staging.resolve(name), staging.resolve(name.replaceAll("lease-\\d+", "lease-1")));
    }
  }

  private Path oldOutput(int step, String stem) throws IOException {
    Path out = home.resolve("out" + step);
    Files.createDirectories(out.resolve(stem).getParent());
    for (int part = 0; part < OLD.size(); part++) {
      Files.writeString(out.resolve(stem + "0000" + part), OLD.get(part));
    }
    Files.writeString(out.resolve("_SUCCESS"), "the earlier run's");
    return out;
  }

  /** Fails so many steps from this one on. What it returns stays positive if none came. */
  static AtomicInteger failFrom(int step, int steps) {
    AtomicInteger left = new AtomicInteger(step);
    WatchedFileSystem.watcher =
        (change, path) -> {
          int past = -left.decrementAndGet();
          if (past >= 0 && past < steps) {
            throw new IOException("No answer to " + change + " " + path);
          }
        };
    return left;
  }
}
