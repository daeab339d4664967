package bulti.shell;

import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.stream.Stream;
import jdk.jshell.execution.DirectExecutionControl;
import jdk.jshell.execution.LoaderDelegate;
import org.jspecify.annotations.Nullable;

/**
 * Runs snippets on the console's thread, so that a job group set by one holds for the next.
 *
 * <p>It never redefines a class in place. JShell then gives a changed class a new name, so that a
 * name means the same code on the driver and on every executor for good.
 */
final class Evaluator extends DirectExecutionControl {
  private final Session session;
  private @Nullable Thread running;

  Evaluator(Session session) {
    super(new Classes(session, session.nextGeneration()));
    this.session = session;
  }

  @Override
  protected String invoke(Method snippet) throws Exception {
    begin();
    try {
      return super.invoke(snippet);
    } catch (InvocationTargetException e) {
      if (Interrupts.isRaised()) {
        // JShell passes this on, where it would print any other as the snippet's own.
        throw new InvocationTargetException(new StoppedException());
      }
      throw e;
    } finally {
      end();
    }
  }

  @Override
  protected String throwConvertedInvocationException(Throwable cause)
      throws RunException, InternalException {
    if (cause instanceof StoppedException stopped) {
      throw stopped;
    }
    return super.throwConvertedInvocationException(cause);
  }

  /** What Ctrl-C calls. */
  @Override
  public synchronized void stop() {
    if (running != null) {
      Interrupts.raise(running);
      if (!session.context().sc().isStopped()) {
        session.context().cancelAllJobs();
      }
      running.interrupt();
    }
  }

  private synchronized void begin() {
    running = Thread.currentThread();
  }

  private synchronized void end() {
    running = null;
    Interrupts.clear();
    Thread.interrupted();
  }

  /** The classes of one run of JShell. */
  private record Classes(Session session, int generation) implements LoaderDelegate {
    @Override
    public void load(ClassBytecodes[] compiled) throws ClassInstallException {
      try {
        session.publish(
            Stream.of(compiled)
                .map(one -> SnippetClass.rewrite(one.bytecodes(), generation))
                .toList());
      } catch (IOException | RuntimeException e) {
        throw new ClassInstallException(e.toString(), new boolean[compiled.length]);
      }
    }

    @Override
    public Class<?> findClass(String name) throws ClassNotFoundException {
      return session.loader().loadClass(SnippetClass.rename(name, generation));
    }

    @Override
    public void addToClasspath(String path) throws InternalException {
      try {
        session.addLibraries(path);
      } catch (IOException e) {
        throw new InternalException(e.toString());
      }
    }

    @Override
    public void classesRedefined(ClassBytecodes[] compiled) {}
  }
}
