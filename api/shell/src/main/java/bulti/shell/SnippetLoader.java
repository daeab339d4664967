package bulti.shell;

import bulti.core.closure.Closures;
import bulti.core.closure.ReplClassLoader;
import bulti.shell.SnippetClass.Variable;
import java.io.IOException;
import java.io.Serializable;
import java.lang.invoke.SerializedLambda;
import java.lang.reflect.Field;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Loads typed classes on the driver, and works out which variables a job's functions may read. */
final class SnippetLoader extends URLClassLoader implements ReplClassLoader {
  private final Session session;
  private final Map<String, SnippetClass> classes = new ConcurrentHashMap<>();

  SnippetLoader(ClassLoader users, Session session) {
    super(new URL[0], users);
    this.session = session;
  }

  Session session() {
    return session;
  }

  void add(SnippetClass typed) {
    classes.put(typed.name(), typed);
  }

  void addLibrary(URL jar) {
    addURL(jar);
  }

  @Override
  protected Class<?> findClass(String name) throws ClassNotFoundException {
    SnippetClass typed = classes.get(name);
    return typed == null
        ? super.findClass(name)
        : defineClass(name, typed.bytes(), 0, typed.bytes().length);
  }

  @Override
  public Serializable variablesReadBy(List<Object> functions) throws IOException {
    Deque<String> pending = new ArrayDeque<>();
    classes.values().stream()
        .filter(SnippetClass::isDeclaredType)
        .forEach(type -> pending.add(type.name()));
    serialize(functions.toArray(), pending);
    Variables snapshot = new Variables();
    Set<String> visited = new HashSet<>();
    while (!pending.isEmpty()) {
      SnippetClass typed = classes.get(pending.pop());
      if (typed != null && visited.add(typed.name())) {
        pending.addAll(typed.uses());
        for (Variable variable : typed.variables()) {
          if (!snapshot.has(variable)) {
            capture(variable, snapshot, pending);
          }
        }
      }
    }
    return snapshot;
  }

  /** A value that cannot travel fails only a task that does read it, for most never will. */
  private void capture(Variable variable, Variables snapshot, Deque<String> pending) {
    try {
      Field field = loadClass(variable.wrapper()).getField(variable.name());
      field.setAccessible(true);
      Object value = field.get(null);
      snapshot.put(variable, serialize(new Object[] {value}, pending));
    } catch (IOException | ReflectiveOperationException | RuntimeException e) {
      snapshot.putFailure(variable, e.toString());
    }
  }

  /** Serializes an object, and notes the classes in which its lambdas were typed. */
  private static byte[] serialize(Object root, Collection<String> found) throws IOException {
    return Closures.serialize(
        root,
        part -> {
          if (part instanceof SerializedLambda lambda) {
            found.add(lambda.getImplClass().replace('/', '.'));
          }
          return part;
        });
  }
}
