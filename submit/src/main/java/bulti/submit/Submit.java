package bulti.submit;

import bulti.core.loading.UserClassLoader;
import bulti.core.loading.UserMain;
import bulti.core.settings.Settings;
import bulti.submit.options.CommandLine;
import bulti.submit.options.Deployment;
import bulti.submit.options.Flag;
import bulti.submit.options.SettingSources;
import bulti.submit.options.SubmitException;
import java.net.MalformedURLException;
import java.net.URL;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** One run of spark-submit. It never ends the JVM, which may be a scheduler's. */
public final class Submit {
  private Submit() {}

  /**
   * Does what the command line says, and returns when the application has succeeded.
   *
   * @throws SubmitException if it could not be started, or failed on the cluster
   * @throws Throwable what a main method that ran in this JVM threw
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
    Settings settings = SettingSources.merge(line, environment, System.getProperties()).settings();
    Application application = Application.find(line, settings, environment);
    if (Deployment.of(settings) == Deployment.YARN_CLUSTER) {
      throw new SubmitException("This build has no YARN client.");
    }
    runHere(application);
  }

  private static void runHere(Application application) throws Throwable {
    for (Map.Entry<String, String> setting : application.settings().values().entrySet()) {
      System.setProperty(setting.getKey(), setting.getValue());
    }
    UserMain main;
    try {
      main = UserMain.find(application.mainClass(), loader(application.classPath()));
    } catch (ClassNotFoundException e) {
      throw new SubmitException(String.valueOf(e.getMessage()), SubmitException.CLASS_NOT_FOUND);
    } catch (NoClassDefFoundError e) {
      throw new SubmitException(
          application.mainClass() + " needs a class that is missing: " + e.getMessage(),
          SubmitException.CLASS_NOT_FOUND);
    } catch (NoSuchMethodException | UnsupportedClassVersionError e) {
      throw new SubmitException(String.valueOf(e.getMessage()), e);
    }
    main.run(application.arguments());
  }

  /** It is never closed: threads and shutdown hooks of the application may outlive its main. */
  private static ClassLoader loader(List<Path> classPath) throws MalformedURLException {
    List<URL> urls = new ArrayList<>();
    for (Path jar : classPath) {
      urls.add(jar.toUri().toURL());
    }
    return new UserClassLoader(urls, Submit.class.getClassLoader());
  }
}
