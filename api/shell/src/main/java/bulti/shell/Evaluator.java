package bulti.shell;

import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.stream.Stream;
import jdk.jshell.execution.DirectExecutionControl;
import jdk.jshell.execution.LoaderDelegate;
import jdk.jshell.spi.ExecutionEnv;

/**
 * Runs snippets on the console's thread, so that a job group set by one holds for the next.
 *
 * <p>It never redefines a class in place. JShell then gives a changed class a new name, so that a
 * name means the same code on the driver and on every executor for good.
 */
final class Evaluator extends DirectExecutionControl {
  Evaluator(Session session, ExecutionEnv environment) {
    super(new Classes(session, session.nextGeneration(), new Listing(environment)));
  }

  @Override
  protected String invoke(Method snippet) throws Exception {
    Interrupts.begin();
    try {
      return super.invoke(snippet);
    } catch (InvocationTargetException e) {
      if (Interrupts.isRaised()) {
        System.out.println("|  " + Interrupts.CANCELLED);
        // JShell passes this on in silence, where it would print any other as the snippet's own.
        throw new InvocationTargetException(new StoppedException());
      }
      throw e;
    } finally {
      Interrupts.end();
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
  public void stop() {
    Interrupts.raise();
  }

  /** The classes of one run of JShell. */
  private record Classes(Session session, int generation, Listing listing)
      implements LoaderDelegate {
    @Override
    public void load(ClassBytecodes[] compiled) throws ClassInstallException {
      try {
        int number = listing.nextNumber();
        session
            .loader()
            .add(
                Stream.of(compiled)
                    .map(one -> JavaSnippets.rewrite(one.bytecodes(), generation, number))
                    .toList());
      } catch (RuntimeException e) {
        throw new ClassInstallException(e.toString(), new boolean[compiled.length]);
      }
    }

    @Override
    public Class<?> findClass(String name) throws ClassNotFoundException {
      return session.loader().loadClass(JavaSnippets.rename(name, generation));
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
