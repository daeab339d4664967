package org.apache.spark.launcher;

import bulti.submit.Submit;
import bulti.submit.options.SubmitSettings;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * Submits from a thread of this JVM. It suits cluster mode: in any other, the driver runs here and
 * its settings become this JVM's system properties.
 */
public class InProcessLauncher extends AbstractLauncher<InProcessLauncher> {
  @Override
  public SparkAppHandle startApplication(SparkAppHandle.Listener... listeners) throws IOException {
    List<String> words = new ArrayList<>(command.words());
    LaunchedApplication handle = newHandle(listeners);
    words.addAll(
        0,
        List.of(
            "--conf=" + SubmitSettings.LAUNCHER_PORT.key() + "=" + handle.port(),
            "--conf=" + SubmitSettings.LAUNCHER_SECRET.key() + "=" + handle.secret()));
    Thread submitter = new Thread(() -> submit(words, handle), "bulti-launcher-submit");
    submitter.setDaemon(true);
    handle.follow(submitter::interrupt);
    submitter.start();
    return handle;
  }

  @Override
  InProcessLauncher self() {
    return this;
  }

  private static void submit(List<String> words, LaunchedApplication handle) {
    Throwable failure = null;
    try {
      Submit.run(words, System.getenv());
    } catch (Throwable thrown) {
      failure = thrown;
    }
    handle.submitterEnded(failure);
  }
}
