package bulti.io.read;

import bulti.io.store.HadoopStore;
import java.io.IOException;
import java.io.Serializable;

/** Makes one value of a whole file. */
@FunctionalInterface
public interface FileLoader extends Serializable {
  Object load(HadoopStore store, String file) throws IOException;
}
