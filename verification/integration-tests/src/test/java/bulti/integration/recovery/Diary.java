package bulti.integration.recovery;

import java.io.IOException;
import java.io.Serializable;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaRDD;

/** What tasks did, in files that outlive their executors. */
record Diary(String folder) implements Serializable {
  /** One computation of a partition. */
  record Entry(int partition, long process, long task) {}

  Diary(Path folder) {
    this(folder.toString());
  }

  /** The same records, with each computation of a partition noted. */
  <T> JavaRDD<T> watch(JavaRDD<T> records) {
    return records.mapPartitions(
        partition -> {
          Files.writeString(
              Path.of(folder, "computed"),
              TaskContext.getPartitionId()
                  + " "
                  + Processes.self()
                  + " "
                  + TaskContext.get().taskAttemptId()
                  + "\n",
              StandardOpenOption.CREATE,
              StandardOpenOption.APPEND);
          return partition;
        });
  }

  List<Entry> computed() throws IOException {
    return Files.readAllLines(Path.of(folder, "computed")).stream()
        .map(line -> line.split(" "))
        .map(
            words ->
                new Entry(
                    Integer.parseInt(words[0]), Long.parseLong(words[1]), Long.parseLong(words[2])))
        .toList();
  }

  /** True for the first caller in any process. */
  boolean first(String event) throws IOException {
    try {
      Files.createFile(Path.of(folder, event));
      return true;
    } catch (FileAlreadyExistsException e) {
      return false;
    }
  }

  boolean has(String event) {
    return Files.exists(Path.of(folder, event));
  }
}
