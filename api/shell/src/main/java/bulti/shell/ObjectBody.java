package bulti.shell;

import bulti.core.function.Rethrow;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.Arrays;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/** The statements of a Scala object that was typed. They run at most once in a process. */
public final class ObjectBody {
  /** The static method that {@link ScalaSnippets} has moved them to. */
  static final String METHOD = "body$";

  private static final ClassValue<ObjectBody> BODIES =
      new ClassValue<>() {
        @Override
        protected ObjectBody computeValue(Class<?> type) {
          return new ObjectBody(type);
        }
      };

  private final Class<?> type;
  private volatile @Nullable Thread runner;
  private volatile boolean finished;

  private ObjectBody(Class<?> type) {
    this.type = type;
  }

  static ObjectBody of(Class<?> type) {
    return BODIES.get(type);
  }

  /** Runs a snippet on the console's thread. What it throws shows none of the console's frames. */
  public static void runSnippet(Class<?> wrapper) {
    Interrupts.begin();
    try {
      of(wrapper).run();
    } catch (Throwable thrown) {
      if (Interrupts.isRaised()) {
        CancellationException cancelled = new CancellationException(Interrupts.CANCELLED);
        cancelled.setStackTrace(new StackTraceElement[0]);
        throw cancelled;
      }
      StackTraceElement[] frames = thrown.getStackTrace();
      for (int depth = 0; depth < frames.length; depth++) {
        if (frames[depth].getClassName().equals(wrapper.getName())
            && frames[depth].getMethodName().equals(METHOD)) {
          thrown.setStackTrace(Arrays.copyOf(frames, depth + 1));
        }
      }
      throw thrown;
    } finally {
      Interrupts.end();
    }
  }

  /** Comes before each use of an object. A task that was sent its fields leaves the body alone. */
  public static void enterObject(Class<?> type) {
    ObjectBody body = of(type);
    if (!body.finished && !Variables.taskHasFieldsOf(type)) {
      body.run();
    }
  }

  boolean hasStarted() {
    return runner != null || finished;
  }

  boolean runsOnThisThread() {
    return Thread.currentThread().equals(runner);
  }

  /** Waits if another thread is running it. After a failure, the next call tries again. */
  void run() {
    if (!finished && !runsOnThisThread()) {
      runAlone();
    }
  }

  private synchronized void runAlone() {
    if (finished) {
      return;
    }
    runner = Thread.currentThread();
    try {
      MethodHandles.publicLookup()
          .findStatic(type, METHOD, MethodType.methodType(void.class))
          .invoke();
      finished = true;
    } catch (Throwable thrown) {
      throw Rethrow.unchecked(thrown);
    } finally {
      runner = null;
    }
  }
}
