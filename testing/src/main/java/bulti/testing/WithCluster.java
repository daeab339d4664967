package bulti.testing;

import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.Arrays;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.logging.LogManager;
import org.apache.hadoop.yarn.conf.YarnConfiguration;

/** The program behind {@code bin/with-cluster}. */
public final class WithCluster {
  private WithCluster() {}

  /**
   * Runs the command against a new cluster, or with no command keeps one up until it is stopped.
   * Words such as {@code -Dkey=value} before it are Hadoop's settings for the cluster.
   */
  public static void main(String[] words) throws IOException, InterruptedException {
    ClusterLayout layout = ClusterLayout.TWO_NODES.with("fs.automatic.close", "false");
    int first = 0;
    for (; first < words.length && words[first].matches("-D[^=]+=.*"); first++) {
      String[] setting = words[first].substring(2).split("=", 2);
      layout = layout.with(setting[0], setting[1]);
    }
    String[] command = Arrays.copyOfRange(words, first, words.length);
    // Standard output is the command's, and Hadoop's servers print there now and then.
    PrintStream out = System.out;
    System.setOut(new PrintStream(OutputStream.nullOutputStream()));
    LogManager.getLogManager().reset();
    System.err.println("Starting HDFS and YARN...");
    EmbeddedCluster cluster = EmbeddedCluster.start(layout);
    CompletableFuture<Process> running = new CompletableFuture<>();
    Runtime.getRuntime().addShutdownHook(new Thread(() -> stop(running, cluster)));
    if (command.length == 0) {
      out.println("export HADOOP_CONF_DIR=" + cluster.configurationFolder());
      System.err.println(
          "The cluster is up, at http://"
              + cluster.configuration().get(YarnConfiguration.RM_WEBAPP_ADDRESS)
              + ". Press Ctrl-C to stop it.");
      new CountDownLatch(1).await();
    }
    ProcessBuilder builder = new ProcessBuilder(command).inheritIO();
    builder.environment().put("HADOOP_CONF_DIR", cluster.configurationFolder().toString());
    builder.environment().putIfAbsent("SPARK_LOCAL_IP", "127.0.0.1");
    builder.environment().remove("YARN_CONF_DIR");
    try {
      running.complete(builder.start());
    } catch (IOException e) {
      System.err.println("Error: " + e.getMessage());
      System.exit(127);
    }
    System.exit(running.join().waitFor());
  }

  /** The command ends first, since it needs the cluster to clean up after itself. */
  private static void stop(CompletableFuture<Process> running, EmbeddedCluster cluster) {
    try (cluster) {
      if (running.isDone()) {
        running.join().destroy();
        running.join().waitFor(30, TimeUnit.SECONDS);
      }
    } catch (IOException | InterruptedException e) {
      System.err.println("The cluster did not stop cleanly: " + e);
    }
  }
}
