package bulti.core.loading;

import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;

/** A classpath that grows while the application runs. Classes that it has already keep priority. */
public final class AddedJars {
  private final ClassLoader loader;

  public AddedJars(ClassLoader base) {
    loader = base instanceof UserClassLoader || base instanceof Behind ? base : new Behind(base);
  }

  public ClassLoader loader() {
    return loader;
  }

  public void add(Path jar) throws MalformedURLException {
    URL address = jar.toUri().toURL();
    if (loader instanceof UserClassLoader users) {
      users.add(address);
    } else {
      ((Behind) loader).addURL(address);
    }
  }

  private static final class Behind extends URLClassLoader {
    static {
      registerAsParallelCapable();
    }

    Behind(ClassLoader parent) {
      super(new URL[0], parent);
    }

    @Override
    protected void addURL(URL jar) {
      super.addURL(jar);
    }
  }
}
