package bulti.submit;

import bulti.core.settings.CoreSettings;
import bulti.core.settings.Settings;
import bulti.core.settings.SettingsReview;
import bulti.submit.options.CommandLine;
import bulti.submit.options.Deployment;
import bulti.submit.options.Flag;
import bulti.submit.options.SettingSources;
import bulti.submit.options.SubmitException;
import bulti.submit.yarn.Identity;
import bulti.submit.yarn.YarnSubmission;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/** One run of spark-submit. It never ends the JVM, which may be a scheduler's. */
public final class Submit {
  private Submit() {}

  /**
   * Does what the command line says, and returns when the application has succeeded.
   *
   * @throws SubmitException if the command line is wrong
   * @throws Throwable what the YARN client threw, or a main method that ran in this JVM
   */
  public static void run(List<String> words, Map<String, String> environment) throws Throwable {
    if (words.isEmpty()) {
      System.err.print(Flag.usage());
      throw new SubmitException("Name an application.", SubmitException.NO_ARGUMENTS);
    }
    CommandLine line = CommandLine.parse(words);
    if (line.has(Flag.HELP)) {
      System.out.print(Flag.usage());
      return;
    }
    if (line.has(Flag.VERSION)) {
      System.err.println(Version.banner());
      return;
    }
    Settings settings = settings(line, environment);
    Identity.runAs(
        settings.values(),
        line.value(Flag.PROXY_USER).orElse(null),
        () -> {
          if (line.has(Flag.STATUS) || line.has(Flag.KILL)) {
            manage(line, settings);
          } else if (line.has(Flag.CHECK)) {
            ApplicationCheck.run(line, settings, environment);
          } else {
            start(line, settings, environment);
          }
        });
  }

  private static Settings settings(CommandLine line, Map<String, String> environment) {
    SettingSources.Merged merged = SettingSources.merge(line, environment, System.getProperties());
    if (!merged.dropped().isEmpty()) {
      System.err.println(
          "These are ignored, since they do not begin with 'spark.': "
              + String.join(", ", merged.dropped()));
    }
    Settings settings = merged.settings();
    if (line.has(Flag.PROXY_USER) && settings.values().containsKey("spark.kerberos.principal")) {
      throw new SubmitException("Give --proxy-user or --principal, not both.");
    }
    try {
      SettingsReview.check(settings);
    } catch (IllegalArgumentException e) {
      throw new SubmitException(String.valueOf(e.getMessage()), e);
    }
    return settings;
  }

  private static void manage(CommandLine line, Settings settings) throws IOException {
    if (line.has(Flag.STATUS) && line.has(Flag.KILL)) {
      throw new SubmitException("Give --status or --kill, not both.");
    }
    // Only YARN has applications to ask about, so --master may be left out.
    Map<String, String> values = settings.with(CoreSettings.MASTER.key(), "yarn").values();
    if (line.has(Flag.KILL)) {
      YarnSubmission.kill(values, line.value(Flag.KILL).orElseThrow());
    } else {
      System.out.println(YarnSubmission.status(values, line.value(Flag.STATUS).orElseThrow()));
    }
  }

  private static void start(CommandLine line, Settings settings, Map<String, String> environment)
      throws Throwable {
    Application application = Application.find(line, settings, environment);
    if (line.has(Flag.VERBOSE)) {
      System.err.print(application.describe());
    }
    if (Deployment.of(settings) == Deployment.YARN_CLUSTER) {
      DriverOnCluster.run(application, environment);
    } else {
      InProcessDriver.run(application, environment);
    }
  }
}
