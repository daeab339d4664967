package bulti.integration.callers;

import java.lang.ProcessBuilder.Redirect;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.apache.spark.launcher.AbstractLauncher;
import org.apache.spark.launcher.InProcessLauncher;
import org.apache.spark.launcher.SparkAppHandle;
import org.apache.spark.launcher.SparkLauncher;

/** A program that launches an application with whichever launcher library it is given. */
public final class Launch implements SparkAppHandle.Listener {
  private final CompletableFuture<SparkAppHandle.State> ended = new CompletableFuture<>();
  private final boolean stop;

  private Launch(boolean stop) {
    this.stop = stop;
  }

  /** Takes child or thread, the master, the deploy mode, the jar, the class and its arguments. */
  public static void main(String[] words) throws Exception {
    AbstractLauncher<?> launcher =
        words[0].equals("thread")
            ? new InProcessLauncher()
            : new SparkLauncher().redirectOutput(Redirect.DISCARD).redirectError(Redirect.INHERIT);
    Launch listener = new Launch(words[4].endsWith("Endless"));
    SparkAppHandle handle =
        launcher
            .setMaster(words[1])
            .setDeployMode(words[2])
            .setAppResource(words[3])
            .setMainClass(words[4])
            .addAppArgs(List.of(words).subList(5, words.length).toArray(String[]::new))
            .setConf(SparkLauncher.DRIVER_MEMORY, "512m")
            .setConf(SparkLauncher.EXECUTOR_MEMORY, "512m")
            .addSparkArg("--num-executors", "1")
            .startApplication(listener);
    listener.ended.join();
    for (ProcessHandle child : ProcessHandle.current().children().toList()) {
      child.onExit().join();
    }
    System.out.println("id " + handle.getAppId());
  }

  @Override
  public void stateChanged(SparkAppHandle handle) {
    SparkAppHandle.State state = handle.getState();
    System.out.println(state);
    if (state.isFinal()) {
      ended.complete(state);
    } else if (stop && state == SparkAppHandle.State.RUNNING) {
      handle.stop();
    }
  }

  @Override
  public void infoChanged(SparkAppHandle handle) {}
}
