package org.apache.spark.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import bulti.core.settings.Settings;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.net.InetAddress;
import java.net.Socket;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import org.apache.spark.launcher.SparkAppHandle.State;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(120)
class LaunchedApplicationTest {
  private final List<String> heard = new CopyOnWriteArrayList<>();
  private final CountDownLatch killed = new CountDownLatch(1);
  private LaunchedApplication handle;

  @BeforeEach
  void listen() throws IOException {
    handle =
        new LaunchedApplication(
            Duration.ofMinutes(1),
            new SparkAppHandle.Listener() {
              @Override
              public void stateChanged(SparkAppHandle changed) {
                heard.add(changed.getState().name());
              }

              @Override
              public void infoChanged(SparkAppHandle changed) {
                heard.add(changed.getAppId());
              }
            });
    handle.follow(killed::countDown);
  }

  @Test
  void allThatWasSaidBeforeTheEndIsHeardInOrder() {
    try (LauncherLink link = connect(handle.secret())) {
      link.reportId("application_1_1");
      link.report(State.RUNNING);
      link.report(State.FINISHED);
    }
    handle.submitterEnded(null);
    assertThat(heard).containsExactly("CONNECTED", "application_1_1", "RUNNING", "FINISHED");
  }

  @Test
  void aSilentSuccessIsLost() {
    handle.submitterEnded(null);
    assertThat(heard).containsExactly("LOST");
  }

  @Test
  void aFailureAfterTheContextStoppedIsAFailure() {
    try (LauncherLink link = connect(handle.secret())) {
      link.report(State.FINISHED);
    }
    IOException failure = new IOException("status 1");
    handle.submitterEnded(failure);
    assertThat(handle.getState()).isEqualTo(State.FAILED);
    assertThat(handle.getError()).contains(failure);
  }

  @Test
  void anEarlyStopReachesTheApplication() throws InterruptedException {
    handle.stop();
    CountDownLatch stopped = new CountDownLatch(1);
    try (LauncherLink link = connect(handle.secret())) {
      link.onStop(stopped::countDown);
      stopped.await();
      link.report(State.KILLED);
    }
    handle.submitterEnded(new IOException("status 1"));
    assertThat(handle.getState()).isEqualTo(State.KILLED);
  }

  @Test
  void killEndsTheSubmitter() {
    handle.kill();
    handle.submitterEnded(new IOException("status 137"));
    assertThat(killed.getCount()).isZero();
    assertThat(heard).containsExactly("KILLED");
  }

  @Test
  void strangersAreTurnedAwayAndTheApplicationStillHeard() throws IOException {
    try (LauncherLink stranger = connect("wrong")) {
      stranger.report(State.FAILED);
    }
    try (Socket socket =
        new Socket(InetAddress.getLoopbackAddress(), Integer.parseInt(handle.port()))) {
      new ObjectOutputStream(socket.getOutputStream()).writeObject("no message");
    }
    try (LauncherLink link = connect(handle.secret())) {
      link.report(State.FINISHED);
    }
    handle.submitterEnded(null);
    assertThat(heard).containsExactly("CONNECTED", "FINISHED");
  }

  private LauncherLink connect(String secret) {
    return LauncherLink.connect(
            Settings.DEFAULTS,
            Map.of("_SPARK_LAUNCHER_PORT", handle.port(), "_SPARK_LAUNCHER_SECRET", secret))
        .orElseThrow();
  }
}
