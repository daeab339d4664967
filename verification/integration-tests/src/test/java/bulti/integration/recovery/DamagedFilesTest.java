package bulti.integration.recovery;

import static bulti.integration.recovery.Processes.upTo;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.fs.FileUtil;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.storage.StorageLevel;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import scala.Tuple2;

@Timeout(300)
class DamagedFilesTest {
  private enum Damage {
    FLIPPED,
    CUT_SHORT,
    MISSING;

    void doTo(Path file) throws IOException {
      byte[] bytes = Files.readAllBytes(file);
      bytes[bytes.length / 2] ^= 0x10;
      switch (this) {
        case FLIPPED -> Files.write(file, bytes);
        case CUT_SHORT -> Files.write(file, Arrays.copyOf(bytes, bytes.length / 2));
        case MISSING -> Files.delete(file);
      }
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void onlyTheDamagedMapOutputIsComputedAgain(
      boolean fromLocalDisk, @TempDir Path local, @TempDir Path notes) throws IOException {
    try (Processes processes =
        new Processes(2, local, "spark.shuffle.readHostLocalDisk=" + fromLocalDisk)) {
      for (String suffix : List.of(".data", ".index")) {
        for (Damage damage : Damage.values()) {
          Diary diary = new Diary(Files.createDirectory(notes.resolve(damage + suffix)));
          List<Path> older = Processes.filesBelow(local);
          JavaPairRDD<Integer, Integer> sums =
              diary
                  .watch(processes.context.parallelize(upTo(20_000), 4))
                  .mapToPair(number -> new Tuple2<>(number % 5000, number))
                  .reduceByKey(Integer::sum, 3);
          List<Tuple2<Integer, Integer>> calm = sums.collect();

          damage.doTo(
              Processes.filesBelow(local).stream()
                  .filter(file -> file.toString().endsWith(suffix) && !older.contains(file))
                  .findFirst()
                  .orElseThrow());

          assertThat(sums.collect()).as(damage + suffix).isEqualTo(calm);
          assertThat(diary.computed()).as(damage + suffix).hasSize(5);
        }
      }
    }
  }

  @Test
  void jobGoesOnWhenOneOfTwoLocalFoldersFails(@TempDir Path failing, @TempDir Path sound)
      throws IOException {
    try (Processes processes =
        new Processes(
            2, sound, "spark.local.dir=" + sound + "," + failing, "spark.task.maxFailures=1")) {
      JavaRDD<Integer> cached =
          processes.context.parallelize(upTo(20_000), 6).persist(StorageLevel.DISK_ONLY());
      JavaPairRDD<Integer, Integer> counts =
          cached.mapToPair(number -> new Tuple2<>(number % 100, 1)).reduceByKey(Integer::sum, 3);
      counts.count();
      assertThat(Processes.filesBelow(failing)).anyMatch(Files::isRegularFile);

      FileUtil.fullyDeleteContents(failing.toFile());

      assertThat(counts.values().collect()).hasSize(100).containsOnly(200);
      assertThat(cached.repartition(5).sortBy(number -> number, true, 4).collect())
          .isEqualTo(upTo(20_000));
    }
  }
}
