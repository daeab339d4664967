package bulti.submit;

import bulti.core.loading.UserClassLoader;
import bulti.core.loading.UserMain;
import bulti.submit.options.Deployment;
import bulti.submit.options.SubmitException;
import bulti.submit.options.SubmitSettings;
import bulti.submit.yarn.ClientModeMain;
import bulti.submit.yarn.Identity;
import java.net.MalformedURLException;
import java.util.Map;
import java.util.Optional;
import org.apache.spark.launcher.LauncherLink;

/** Local and client mode: the application's main method runs in this JVM. */
final class InProcessDriver {
  private InProcessDriver() {}

  /** The settings become system properties, where every {@code SparkConf} finds them. */
  static void run(Application application, Map<String, String> environment) throws Throwable {
    UserMain main = find(application);
    for (String key : System.getProperties().stringPropertyNames()) {
      if (key.startsWith("spark.")) {
        System.clearProperty(key);
      }
    }
    for (Map.Entry<String, String> setting : application.settings().values().entrySet()) {
      System.setProperty(setting.getKey(), setting.getValue());
    }
    Identity.Work plain = () -> main.run(application.arguments());
    Identity.Work work =
        Deployment.of(application.settings()) == Deployment.LOCAL
            ? plain
            : () -> ClientModeMain.run(plain);
    Optional<LauncherLink> launcher = LauncherLink.connect(application.settings(), environment);
    if (launcher.isPresent()) {
      System.clearProperty(SubmitSettings.LAUNCHER_SECRET.key());
      LauncherReports.around(launcher.get(), work);
    } else {
      work.run();
    }
  }

  private static UserMain find(Application application) throws MalformedURLException {
    // It is never closed: the application's threads and shutdown hooks may outlive its main.
    ClassLoader loader = UserClassLoader.of(application.classPath());
    try {
      return UserMain.find(application.mainClass(), loader);
    } catch (ClassNotFoundException e) {
      throw new SubmitException(String.valueOf(e.getMessage()), SubmitException.CLASS_NOT_FOUND);
    } catch (NoClassDefFoundError e) {
      throw new SubmitException(
          application.mainClass() + " needs a class that is missing: " + e.getMessage(),
          SubmitException.CLASS_NOT_FOUND);
    } catch (NoSuchMethodException | SecurityException | UnsupportedClassVersionError e) {
      throw new SubmitException(String.valueOf(e.getMessage()), e);
    }
  }
}
