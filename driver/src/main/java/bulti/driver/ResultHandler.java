package bulti.driver;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Takes a job's results as they come, each once, on the thread that waits for the job. */
@FunctionalInterface
public interface ResultHandler {
  /**
   * Takes one partition's records. What this throws fails the job.
   *
   * @param index the partition's place in the request
   */
  void accept(int index, List<@Nullable Object> records) throws Exception;
}
