package bulti.ui;

import bulti.core.settings.CoreSettings;
import bulti.core.settings.Secrets;
import bulti.core.settings.Settings;
import bulti.driver.event.Listener;
import bulti.driver.event.ListenerProvider;
import bulti.ui.history.EventLog;
import bulti.ui.settings.UiSettings;
import bulti.ui.status.ApplicationStatus;
import bulti.ui.terminal.ProgressBar;
import bulti.ui.terminal.Summary;
import bulti.ui.web.WebPort;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Gives a driver the listeners that its settings ask for. */
public final class UiListeners implements ListenerProvider {
  @Override
  public List<Listener> listenersFor(Settings settings) throws IOException {
    if (settings.isSet(CoreSettings.REDACTION)) {
      // A pattern that does not compile stops the start, not a page.
      Secrets unused = new Secrets(settings);
    }
    List<Listener> listeners = new ArrayList<>();
    if (settings.get(UiSettings.EVENT_LOG)) {
      listeners.add(EventLog.open(settings));
    }
    Monitor monitor = new Monitor(new ApplicationStatus(settings, System::currentTimeMillis));
    if (settings.get(UiSettings.ENABLED)) {
      monitor.show(WebPort.open(settings, monitor.status(), monitor.findings()));
    }
    if (settings.get(UiSettings.PROGRESS) && ProgressBar.hasTerminal()) {
      if (monitor.webAddress() != null) {
        System.err.println("Web UI: " + monitor.webAddress());
      }
      monitor.show(ProgressBar.start(monitor.status()));
    }
    if (settings.get(UiSettings.SUMMARY)) {
      monitor.show(new Summary(monitor.status(), monitor.findings(), System.err));
    }
    listeners.add(monitor);
    return listeners;
  }
}
