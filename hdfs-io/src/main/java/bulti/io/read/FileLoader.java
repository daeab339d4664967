package bulti.io.read;

import bulti.core.task.TaskScope;
import bulti.io.store.HadoopStore;
import java.io.Serializable;
import scala.Tuple2;

/** Makes a pair of a path and a value of a whole file, or of each file in an archive. */
@FunctionalInterface
public interface FileLoader extends Serializable {
  SplitReader<Tuple2<String, Object>> load(HadoopStore store, String file, TaskScope scope);
}
