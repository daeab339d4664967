package bulti.core.message;

/** What the driver tells an executor's process, as against the executor inside it. */
public interface ProcessPort {
  /** Adds tokens, in the format of Hadoop's token files, to those that tasks run with. */
  void renewCredentials(byte[] credentials);

  /** Cleans up and exits with success. */
  void exit();

  /** Exits with success while the application goes on, and so leaves its shuffle files. */
  void retire();
}
