package bulti.submit;

import bulti.core.settings.CoreSettings;
import bulti.core.settings.Settings;
import bulti.submit.check.JarCheck;
import bulti.submit.check.MissingNames;
import bulti.submit.options.CommandLine;
import bulti.submit.options.Deployment;
import bulti.submit.options.SubmitException;
import java.io.IOException;
import java.util.Map;

/** {@code --check}: finds an application as a submit would, and runs nothing of it. */
final class ApplicationCheck {
  private ApplicationCheck() {}

  /** Returns if Bulti has all that the application reaches. */
  static void run(CommandLine line, Settings settings, Map<String, String> environment)
      throws IOException, InterruptedException {
    // A master that Bulti lacks is refused. Wherever the driver would run, its jars are read here.
    Deployment unused = Deployment.of(settings);
    Settings here =
        settings
            .with(CoreSettings.MASTER.key(), "local")
            .with(CoreSettings.DEPLOY_MODE.key(), "client");
    Application application = Application.find(line, here, environment);
    String name = line.resource().orElseThrow();
    if (PythonScript.isNamedBy(line) && !application.arguments().isEmpty()) {
      PythonScript.host().check(application.arguments().get(0), application.settings());
      return;
    }
    if (application.primaryJar().equals(Application.NO_JAR)) {
      throw new SubmitException("--check needs a jar or a script, not " + name + ".");
    }
    String mainClass = application.mainClass();
    boolean whole = mainClass.equals(Application.NO_MAIN_CLASS);
    MissingNames findings =
        JarCheck.run(application.classPath(), whole ? null : mainClass, settings.values().values());
    String subject = whole ? name : mainClass;
    System.out.print(findings);
    if (findings.size() > 0) {
      throw new SubmitException(
          "Bulti lacks %d of the classes and members that %s reaches.%s"
              .formatted(
                  findings.size(),
                  subject,
                  whole ? " With --class, only what that class reaches counts." : ""));
    }
    System.out.println("Bulti has all of Spark that " + subject + " reaches.");
  }
}
