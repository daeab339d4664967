package bulti.shell;

import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Holds every class that was typed, and loads them on the driver. */
final class SnippetLoader extends URLClassLoader {
  static {
    registerAsParallelCapable();
  }

  private final Map<String, SnippetClass> byName = new ConcurrentHashMap<>();
  private final List<SnippetClass> inOrder = new ArrayList<>();

  SnippetLoader(ClassLoader users) {
    super(new URL[0], users);
  }

  /** The first class of a name stays, as it does in every class loader. */
  synchronized void add(List<SnippetClass> classes) {
    for (SnippetClass typed : classes) {
      if (byName.putIfAbsent(typed.name(), typed) == null) {
        inOrder.add(typed);
      }
    }
  }

  void addLibrary(URL jar) {
    addURL(jar);
  }

  /** All but the first so many. */
  synchronized List<SnippetClass> classesFrom(int index) {
    return List.copyOf(inOrder.subList(index, inOrder.size()));
  }

  @Nullable SnippetClass find(String name) {
    return byName.get(name);
  }

  Class<?> load(SnippetClass typed) {
    try {
      return loadClass(typed.name());
    } catch (ClassNotFoundException e) {
      throw new IllegalStateException(e);
    }
  }

  @Override
  protected Class<?> findClass(String name) throws ClassNotFoundException {
    SnippetClass typed = find(name);
    return typed == null
        ? super.findClass(name)
        : defineClass(name, typed.bytes(), 0, typed.bytes().length);
  }
}
