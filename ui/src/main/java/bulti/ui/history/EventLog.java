package bulti.ui.history;

import bulti.core.log.Log;
import bulti.core.settings.Secrets;
import bulti.core.settings.Settings;
import bulti.driver.event.Event;
import bulti.driver.event.Listener;
import bulti.ui.settings.UiSettings;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Writes an application's events, one JSON object a line. A failure to write never fails a job. */
public final class EventLog implements Listener {
  private static final Log LOG = Log.of(EventLog.class);
  private static final String IN_PROGRESS = ".inprogress";

  /** A killed driver loses the events of this long at most. */
  private static final long FLUSH_MILLIS = 500;

  private final LogFiles files;
  private final boolean overwrite;
  private final EventJson json;
  private String name = "";
  private @Nullable OutputStream out;
  private boolean flushDue;
  private boolean ended;

  private EventLog(LogFiles files, Settings settings) {
    this.files = files;
    overwrite = settings.get(UiSettings.EVENT_LOG_OVERWRITE);
    json = new EventJson(new Secrets(settings));
  }

  /**
   * A log in the folder that the settings name.
   *
   * @throws IOException if the folder is not there
   */
  public static Listener open(Settings settings) throws IOException {
    return new EventLog(LogFiles.in(settings.get(UiSettings.EVENT_LOG_DIR), settings), settings);
  }

  @Override
  public synchronized void on(Event event) {
    try {
      if (event instanceof Event.ApplicationStarted started) {
        begin(started);
      }
      OutputStream log = out;
      if (log != null) {
        for (ObjectNode line : json.linesOf(event)) {
          log.write((line + "\n").getBytes(StandardCharsets.UTF_8));
        }
        ended = event instanceof Event.ApplicationEnded;
        flushSoon();
      }
    } catch (IOException e) {
      giveUp(e);
    }
  }

  private void begin(Event.ApplicationStarted started) throws IOException {
    String attempt = started.attempt() == null ? "" : "_" + started.attempt();
    name = (started.id() + attempt).replaceAll("[^A-Za-z0-9_-]", "_");
    if (overwrite) {
      files.delete(name + IN_PROGRESS);
    } else if (files.exists(name)) {
      throw new IOException("It exists, and spark.eventLog.overwrite is off.");
    }
    out = new BufferedOutputStream(files.create(name + IN_PROGRESS), 64 << 10);
  }

  private void flushSoon() {
    if (!flushDue) {
      flushDue = true;
      CompletableFuture.delayedExecutor(FLUSH_MILLIS, TimeUnit.MILLISECONDS).execute(this::flush);
    }
  }

  private synchronized void flush() {
    flushDue = false;
    try {
      if (out != null) {
        out.flush();
      }
    } catch (IOException e) {
      giveUp(e);
    }
  }

  private void giveUp(IOException cause) {
    try (OutputStream broken = out) {
      out = null;
    } catch (IOException e) {
      cause.addSuppressed(e);
    }
    LOG.error(
        "The event log " + name + " cannot be written. The application goes on without it.", cause);
  }

  @Override
  public synchronized void close() {
    try {
      if (out != null) {
        out.close();
        out = null;
        if (ended) {
          files.replace(name + IN_PROGRESS, name);
        }
      }
      files.close();
    } catch (IOException e) {
      giveUp(e);
    }
  }
}
