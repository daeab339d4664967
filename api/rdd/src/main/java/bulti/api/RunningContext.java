package bulti.api;

import bulti.core.function.Rethrow;
import bulti.core.plan.CallSite;
import bulti.core.settings.CoreSettings;
import bulti.core.settings.Settings;
import bulti.core.settings.SettingsReview;
import bulti.driver.Engine;
import bulti.driver.JobOrigin;
import bulti.driver.broadcast.BroadcastManager;
import bulti.driver.supply.UnknownMasterException;
import bulti.io.HadoopSetup;
import bulti.operators.ApiCall;
import bulti.operators.Persistence;
import java.io.IOException;
import java.util.Objects;
import org.apache.spark.SparkException;
import org.apache.spark.TaskContextImpl;
import org.jspecify.annotations.Nullable;

/** The state behind a {@code SparkContext}. A JVM has one at a time. */
public final class RunningContext {
  private static volatile @Nullable RunningContext active;

  private final Engine engine;
  private final CallSite createdAt;
  private final HadoopSetup hadoop;
  private final LocalProperties properties = new LocalProperties();
  private final Persistence persistence = new Persistence();

  private RunningContext(Engine engine, CallSite createdAt) {
    this.engine = engine;
    this.createdAt = createdAt;
    this.hadoop = new HadoopSetup(engine.settings());
  }

  /** Starts the application. A refusal is an undeclared {@link SparkException}. */
  public static synchronized RunningContext start(Settings settings) {
    RunningContext other = active();
    if (TaskContextImpl.current() != null) {
      throw refuse(
          "SparkContext should only be created and accessed on the driver, not in a task.");
    } else if (other != null) {
      throw refuse(
          "Only one SparkContext should be running in this JVM. Stop the one created at "
              + other.createdAt.place()
              + ", or share it through SparkContext.getOrCreate.");
    } else if (!settings.isSet(CoreSettings.MASTER)) {
      throw refuse(
          "A master URL must be set in your configuration: call setMaster(\"local[*]\"), or start"
              + " the program with spark-submit.");
    } else if (!settings.isSet(CoreSettings.APP_NAME)) {
      throw refuse("An application name must be set in your configuration: call setAppName.");
    }
    SettingsReview.check(settings);
    RunningContext context = new RunningContext(startEngine(settings), CallSites.here());
    active = context;
    return context;
  }

  /** Returns once a context that another thread is starting has become the active one. */
  static synchronized void awaitStart() {}

  /** The context that has started and not stopped, if there is one. */
  public static @Nullable RunningContext active() {
    RunningContext context = active;
    return context == null || context.engine.isStopped() ? null : context;
  }

  /** As {@link #active}, or the context that is stopping, whose listeners may still ask for it. */
  public static @Nullable RunningContext activeOrStopping() {
    return active;
  }

  /** Throws an undeclared {@link SparkException}. */
  public static RuntimeException refuse(String message) {
    throw Rethrow.unchecked(new SparkException(message));
  }

  public Engine engine() {
    return engine;
  }

  /** The engine, for work that a stopped context cannot do. */
  public Engine liveEngine() {
    if (engine.isStopped()) {
      throw new IllegalStateException(
          "Cannot call methods on a stopped SparkContext. This one was created at "
              + createdAt.place()
              + ".");
    }
    return engine;
  }

  public HadoopSetup hadoop() {
    return hadoop;
  }

  public LocalProperties properties() {
    return properties;
  }

  public Persistence persistence() {
    return persistence;
  }

  /** The API call that this thread is in. */
  public ApiCall call() {
    return call(site());
  }

  /** As {@link #call()}, for work that a stopped context cannot do. */
  public ApiCall liveCall() {
    liveEngine();
    return call();
  }

  /** Goes on with an earlier call. */
  public ApiCall call(CallSite site) {
    return new ApiCall(
        engine, hadoop, new JobOrigin(site, properties.all()), SparkApiAdapter.INSTANCE);
  }

  /** Where the user's program called the API, or what it wants that place to be called. */
  public CallSite site() {
    String named = properties.all().get(LocalProperties.CALL_SITE);
    return named == null ? CallSites.here() : new CallSite(named, "");
  }

  /** Adds a file to the application. A bad path is an undeclared {@link SparkException}. */
  public void share(Sharing sharing) {
    try {
      sharing.addTo(liveEngine().broadcastManager());
    } catch (IllegalArgumentException e) {
      throw refuse(String.valueOf(e.getMessage()));
    } catch (IOException e) {
      throw Rethrow.unchecked(e);
    }
  }

  /** One way to add a file. */
  public interface Sharing {
    void addTo(BroadcastManager files) throws IOException;
  }

  public void stop(int exitCode) {
    if (TaskContextImpl.current() != null) {
      throw refuse("A task cannot stop the SparkContext. Throw an exception to fail the job.");
    }
    engine.stop(exitCode);
    synchronized (RunningContext.class) {
      if (active == this) {
        active = null;
        TaskContextImpl.forgetExecutor();
      }
    }
  }

  private static Engine startEngine(Settings settings) {
    ClassLoader loader =
        Objects.requireNonNullElse(
            Thread.currentThread().getContextClassLoader(), RunningContext.class.getClassLoader());
    try {
      return Engine.start(settings, TaskContextImpl.Binder.INSTANCE, loader);
    } catch (UnknownMasterException e) {
      throw refuse(String.valueOf(e.getMessage()));
    } catch (IOException e) {
      throw Rethrow.unchecked(e);
    }
  }
}
