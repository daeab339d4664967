package org.apache.spark.launcher;

import bulti.core.jvm.Threads;
import bulti.core.log.Log;
import bulti.core.settings.Settings;
import bulti.submit.Version;
import bulti.submit.options.SubmitSettings;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.apache.spark.launcher.LauncherProtocol.Hello;
import org.apache.spark.launcher.LauncherProtocol.Message;
import org.apache.spark.launcher.LauncherProtocol.SetAppId;
import org.apache.spark.launcher.LauncherProtocol.SetState;
import org.apache.spark.launcher.LauncherProtocol.Stop;
import org.apache.spark.launcher.SparkAppHandle.State;

/**
 * An application's line to the launcher that started it. It is Bulti's own and no part of the API;
 * it lives here because the messages are private to this package.
 */
public final class LauncherLink implements AutoCloseable {
  private static final Log LOG = Log.of(LauncherLink.class);

  private final MessageChannel channel;
  private final CompletableFuture<Boolean> stopRequested = new CompletableFuture<>();

  private LauncherLink(MessageChannel channel) {
    this.channel = channel;
  }

  /** Calls the launcher back, if there is one. An application runs on when its launcher is gone. */
  public static Optional<LauncherLink> connect(Settings settings, Map<String, String> environment) {
    String port =
        settings
            .values()
            .getOrDefault(
                SubmitSettings.LAUNCHER_PORT.key(), environment.get(MessageChannel.PORT_VARIABLE));
    String secret =
        settings
            .find(SubmitSettings.LAUNCHER_SECRET)
            .orElse(environment.get(MessageChannel.SECRET_VARIABLE));
    if (port == null || secret == null) {
      return Optional.empty();
    }
    try {
      Socket socket = new Socket(InetAddress.getLoopbackAddress(), Integer.parseInt(port));
      LauncherLink link = new LauncherLink(new MessageChannel(socket));
      link.send(new Hello(secret, Version.SPARK));
      Threads.startDaemon("bulti-launcher-link", link::listen);
      return Optional.of(link);
    } catch (IOException e) {
      LOG.warn("The launcher at port " + port + " does not answer: " + e.getMessage());
      return Optional.empty();
    }
  }

  public void reportId(String applicationId) {
    send(new SetAppId(applicationId));
  }

  public void report(State state) {
    send(new SetState(state));
  }

  /** Runs the action when the launcher asks for a stop, or now if it already has. */
  public void onStop(Runnable action) {
    CompletableFuture<?> unused =
        stopRequested
            .thenRun(action)
            .exceptionally(
                failure -> {
                  LOG.warn("The application could not be stopped.", failure);
                  return null;
                });
  }

  public boolean isStopRequested() {
    return stopRequested.isDone();
  }

  @Override
  public void close() {
    channel.close();
  }

  private void send(Message message) {
    try {
      channel.send(message);
    } catch (IOException disconnected) {
      // A launcher is free to stop listening.
    }
  }

  private void listen() {
    try {
      while (true) {
        if (channel.receive() instanceof Stop) {
          stopRequested.complete(true);
        }
      }
    } catch (IOException disconnected) {
      channel.close();
    }
  }
}
