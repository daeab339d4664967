package bulti.executor.process;

/** The exit codes of an executor process, which are Spark's. */
public final class ExecutorExit {
  public static final int SUCCESS = 0;
  public static final int UNCAUGHT_EXCEPTION = 50;
  public static final int OUT_OF_MEMORY = 52;
  public static final int NO_LOCAL_FOLDER = 53;
  public static final int DRIVER_LOST = 56;

  /** A process that a signal ended exits with this plus the signal's number. */
  private static final int SIGNALLED = 128;

  private ExecutorExit() {}

  /** What an exit code means, as a clause about the executor. */
  public static String describe(int code) {
    String meaning =
        switch (code) {
          case UNCAUGHT_EXCEPTION -> "it met an uncaught exception";
          case OUT_OF_MEMORY -> "it ran out of memory; raise spark.executor.memory";
          case NO_LOCAL_FOLDER -> "it could write to no local folder";
          case DRIVER_LOST -> "it lost its connection to the driver";
          default ->
              code > SIGNALLED && code <= SIGNALLED + 64
                  ? "it was ended by signal " + (code - SIGNALLED)
                  : "it exited";
        };
    return meaning + " (exit code " + code + ")";
  }
}
