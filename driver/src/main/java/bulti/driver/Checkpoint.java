package bulti.driver;

import bulti.core.plan.Sink;
import bulti.core.plan.Source;
import java.io.IOException;

/** Where one dataset's checkpoint is kept. */
public interface Checkpoint {
  /** Writes it. Asked for again if the job that wrote it failed. */
  Sink sink() throws IOException;

  /** Reads it, partition for partition. Asked for once it is written. */
  Source source() throws IOException;
}
