package bulti.ui;

import bulti.driver.event.Event;
import bulti.driver.event.Listener;
import bulti.ui.finding.Findings;
import bulti.ui.status.ApplicationStatus;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Keeps an application's status and findings up to date, and then tells those who show them. */
public final class Monitor implements Listener {
  private final ApplicationStatus status;
  private final Findings findings;
  private final List<Listener> displays = new ArrayList<>();

  public Monitor(ApplicationStatus status) {
    this.status = status;
    this.findings = new Findings(status);
  }

  public ApplicationStatus status() {
    return status;
  }

  public Findings findings() {
    return findings;
  }

  /** Adds a listener that reads the status. Called before the first event. */
  void show(Listener display) {
    displays.add(display);
  }

  @Override
  public void on(Event event) {
    synchronized (status) {
      status.apply(event);
      findings.apply(event);
    }
    for (Listener display : displays) {
      display.on(event);
    }
  }

  @Override
  public void jobReturning() {
    for (Listener display : displays) {
      display.jobReturning();
    }
  }

  @Override
  public @Nullable String webAddress() {
    for (Listener display : displays) {
      if (display.webAddress() != null) {
        return display.webAddress();
      }
    }
    return null;
  }

  @Override
  public void close() {
    for (Listener display : displays) {
      display.close();
    }
  }
}
