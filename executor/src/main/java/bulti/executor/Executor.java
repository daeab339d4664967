package bulti.executor;

import bulti.core.message.DriverPort;
import bulti.core.message.ExecutorAddress;
import bulti.core.message.ExecutorPort;
import bulti.core.message.PeerPort;
import bulti.core.message.SharePort;
import bulti.core.settings.Settings;
import bulti.core.task.SharedValues;
import bulti.core.task.TaskBinder;
import java.io.IOException;
import java.util.function.Function;

/** Runs tasks and keeps what they leave: shuffle files, cached partitions, broadcasts and files. */
public abstract class Executor implements ExecutorPort {
  /** The executor inside a local driver, whose broadcasts and files it uses as they are. */
  public static Executor local(
      Settings settings, int slots, TaskBinder binder, DriverPort driver, SharedValues shared)
      throws IOException {
    throw new IOException("Not assembled");
  }

  /** Where an executor process listens for its peers. */
  public record Endpoint(String id, String host, int port) {}

  /** The executor of a process of its own. */
  public static Executor remote(
      Endpoint endpoint,
      Settings settings,
      int slots,
      ClassLoader loader,
      TaskBinder binder,
      DriverPort driver,
      SharePort shares,
      Function<ExecutorAddress, PeerPort> peers)
      throws IOException {
    throw new IOException("Not assembled");
  }

  public abstract ExecutorAddress address();

  /** The budget for cached partitions and working memory. */
  public abstract long memoryBytes();

  /** What this executor answers its peers. */
  public abstract PeerPort peerPort();
}
