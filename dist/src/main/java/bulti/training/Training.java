package bulti.training;

import bulti.core.jvm.JvmOptions;
import bulti.core.jvm.Threads;
import bulti.core.log.Log;
import bulti.submit.Submit;
import bulti.submit.options.SubmitException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** What bin/spark-submit runs, once for each build, to learn which classes to archive. */
public final class Training {
  private Training() {}

  /** The one argument is an empty folder to work in. */
  public static void main(String[] arguments) throws Throwable {
    String folder = arguments[0];
    String jar =
        Path.of(Training.class.getProtectionDomain().getCodeSource().getLocation().toURI())
            .toString();
    for (String option : JvmOptions.defaults(0, List.of())) {
      if (option.startsWith("-D")) {
        String[] property = option.substring(2).split("=", 2);
        System.setProperty(property[0], property[1]);
      }
    }
    callACluster(jar, folder);
    for (Class<?> job : List.of(SampleJob.class, ScalaSampleJob.class)) {
      Submit.run(
          List.of(
              "--master=local[2]",
              "--conf=spark.local.dir=" + folder,
              "--conf=spark.ui.port=0",
              "--class=" + job.getName(),
              jar,
              folder),
          Map.of());
    }
    // Last, so that the jobs above took the paths on which Log4j has not started.
    Log.of(Training.class).info("The training is over.");
  }

  /** A port of our own that hangs up on every caller takes the clients as far as a first call. */
  private static void callACluster(String jar, String folder) throws Throwable {
    try (ServerSocket nobody = new ServerSocket(0, 0, InetAddress.getLoopbackAddress())) {
      Threads.startDaemon("bulti-training", () -> hangUp(nobody));
      String address = "localhost:" + nobody.getLocalPort();
      List<String> flags =
          List.of(
              "--master=yarn",
              "--deploy-mode=cluster",
              "--class=" + SampleJob.class.getName(),
              "--conf=spark.hadoop.fs.defaultFS=hdfs://" + address,
              "--conf=spark.hadoop.yarn.resourcemanager.address=" + address,
              "--conf=spark.hadoop.yarn.resourcemanager.connect.max-wait.ms=0");
      for (String resource : List.of(jar, "hdfs:///application.jar")) {
        List<String> words = new ArrayList<>(flags);
        words.add(resource);
        try {
          Submit.run(words, Map.of("HADOOP_CONF_DIR", folder));
        } catch (IOException | SubmitException expected) {
          System.out.println(expected.getMessage());
        }
      }
    }
  }

  private static void hangUp(ServerSocket server) {
    try {
      while (true) {
        server.accept().close();
      }
    } catch (IOException closed) {
      // The training has moved on.
    }
  }
}
