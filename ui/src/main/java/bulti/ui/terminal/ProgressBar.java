package bulti.ui.terminal;

import bulti.core.jvm.Threads;
import bulti.driver.event.Event;
import bulti.driver.event.Listener;
import bulti.driver.status.Abbreviation;
import bulti.driver.status.ApplicationStatus;
import bulti.driver.status.StageStatus;
import bulti.ui.text.Words;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** One line with a bar for each stage that has run for a while. It is redrawn in place. */
public final class ProgressBar implements Listener {
  private static final long QUIET_MILLIS = 500;
  private static final long REDRAW_MILLIS = 200;
  private static final int NARROWEST_BAR = 26;
  private static final String ERASE = "\r\u001b[K";

  /** The terminal may be narrower than is known, and a line that wraps cannot be erased. */
  private static final String WRAP_OFF = "\u001b[?7l";

  private static final String WRAP_ON = "\u001b[?7h";

  private final ApplicationStatus status;
  private final PrintStream terminal;
  private final int columns;
  private final CountDownLatch closed = new CountDownLatch(1);
  private String shown = "";
  private long lastReturn = System.nanoTime() - TimeUnit.MILLISECONDS.toNanos(QUIET_MILLIS);

  ProgressBar(ApplicationStatus status, PrintStream terminal, int columns) {
    this.status = status;
    this.terminal = terminal;
    this.columns = columns;
  }

  /** Whether standard error is a terminal that can redraw a line. */
  public static boolean hasTerminal() {
    try {
      String device = Path.of("/dev/stderr").toRealPath().toString();
      return (device.startsWith("/dev/pts/") || device.startsWith("/dev/tty"))
          && !"dumb".equals(System.getenv("TERM"));
    } catch (IOException pipe) {
      return false;
    }
  }

  /** Draws on standard error until it is closed. */
  public static ProgressBar start(ApplicationStatus status) {
    String columns = System.getenv().getOrDefault("COLUMNS", "");
    ProgressBar bar =
        new ProgressBar(
            status,
            System.err,
            columns.matches("[1-9][0-9]{1,2}") ? Integer.parseInt(columns) : 80);
    Threads.startDaemon("progress-bar", bar::redrawUntilClosed);
    return bar;
  }

  @Override
  public void on(Event event) {}

  /** The line goes at once, since the program may be about to print. */
  public synchronized void jobReturning() {
    lastReturn = System.nanoTime();
    show("");
  }

  @Override
  public void close() {
    closed.countDown();
    redraw();
  }

  private void redrawUntilClosed() {
    try {
      while (!closed.await(REDRAW_MILLIS, TimeUnit.MILLISECONDS)) {
        redraw();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  synchronized void redraw() {
    boolean quiet = System.nanoTime() - lastReturn < TimeUnit.MILLISECONDS.toNanos(QUIET_MILLIS);
    show(quiet || closed.getCount() == 0 ? "" : line());
  }

  private void show(String line) {
    if (!line.equals(shown)) {
      // The cursor rests at the start, so that what the program prints replaces the bar.
      terminal.print(ERASE + (line.isEmpty() ? "" : WRAP_OFF + line + WRAP_ON) + "\r");
      terminal.flush();
      shown = line;
    }
  }

  private String line() {
    synchronized (status) {
      long now = status.now();
      List<StageStatus> stages = new ArrayList<>();
      for (StageStatus stage : status.stages().running()) {
        if (stage.span().millis(now) >= QUIET_MILLIS
            && stages.size() < (columns - 1) / NARROWEST_BAR) {
          stages.add(stage);
        }
      }
      StringBuilder line = new StringBuilder();
      for (StageStatus stage : stages) {
        line.append(bar(stage, now, (columns - 1) / stages.size() - 1)).append(' ');
      }
      return line.toString();
    }
  }

  private static String bar(StageStatus stage, long now, int width) {
    long all = Math.max(1, stage.planned());
    long done = Math.min(stage.totals().succeeded(), all);
    String figures = done + "/" + all;
    if (done > 0) {
      long left = stage.span().millis(now) * (all - done) / done;
      figures += " " + (left < 60_000 ? (left + 999) / 1000 + " s" : Words.time(left)) + " left";
    }
    // The bar keeps its length as the figures change.
    int widest = (all + "/" + all + " 59 s left").length();
    String label = "Stage " + stage.id();
    int room = width - label.length() - Math.max(widest, figures.length()) - 4;
    if (room > 30) {
      label += " " + Abbreviation.of(Words.harmless(stage.info().site().toString()), room - 20);
      room = width - label.length() - Math.max(widest, figures.length()) - 4;
    }
    if (room < 3) {
      return Abbreviation.of(label + " " + figures, width);
    }
    int filled = (int) (room * done / all);
    return label + " [" + "=".repeat(filled) + " ".repeat(room - filled) + "] " + figures;
  }
}
