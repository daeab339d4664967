package bulti.ui;

import bulti.core.settings.CoreSettings;
import bulti.core.settings.Secrets;
import bulti.core.settings.Settings;
import bulti.driver.ListenerProvider;
import bulti.driver.ListenerRegistry;
import bulti.driver.status.ApplicationStatus;
import bulti.ui.finding.Findings;
import bulti.ui.history.EventLog;
import bulti.ui.settings.UiSettings;
import bulti.ui.terminal.ProgressBar;
import bulti.ui.terminal.Summary;
import bulti.ui.web.WebPort;
import java.io.IOException;

/** Gives a driver the listeners that its settings ask for. */
public final class UiListeners implements ListenerProvider {
  @Override
  public void register(Settings settings, ListenerRegistry registry) throws IOException {
    if (settings.isSet(CoreSettings.REDACTION)) {
      // A pattern that does not compile stops the start, not a page.
      Secrets unused = new Secrets(settings);
    }
    if (settings.get(UiSettings.EVENT_LOG)) {
      registry.add(EventLog.open(settings));
    }
    ApplicationStatus status = registry.status();
    Findings findings = Findings.of(status);
    boolean showsProgress = settings.get(UiSettings.PROGRESS) && ProgressBar.hasTerminal();
    if (settings.get(UiSettings.ENABLED)) {
      WebPort web = WebPort.open(settings, status, findings, registry::threadsOf);
      status.observe(web);
      registry.announceWebAddress(web.address());
      if (showsProgress) {
        System.err.println("Web UI: " + web.address());
      }
    }
    if (showsProgress) {
      ProgressBar bar = ProgressBar.start(status);
      status.observe(bar);
      registry.onJobReturn(bar::jobReturning);
    }
    if (settings.get(UiSettings.SUMMARY)) {
      status.observe(
          new Summary(
              status,
              findings,
              registry::namedAccumulators,
              table -> {
                System.err.print(table);
                System.err.flush();
                registry.announceSummary(table);
              }));
    }
  }
}
