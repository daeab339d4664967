package bulti.python;

import bulti.api.LocalProperties;
import bulti.api.RunningContext;
import bulti.api.SparkApiAdapter;
import bulti.core.plan.CallSite;
import bulti.core.settings.CoreSettings;
import bulti.core.settings.Settings;
import bulti.core.task.AccumulatorUpdate;
import bulti.driver.Accumulator;
import bulti.driver.Engine;
import bulti.driver.JobOrigin;
import bulti.driver.scheduler.ActionScope;
import bulti.operators.ApiCall;
import bulti.python.worker.Interpreter;
import bulti.python.worker.PythonUpdates;
import bulti.python.worker.WorkerPool;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkContext;
import org.jspecify.annotations.Nullable;

/** A context that a script has started. It is the JVM's own too, which a session finds. */
public final class PythonContext {
  /** More workers start when tasks need them. */
  private static final int MOST_STARTED_AHEAD = 4;

  private final SparkContext spark;
  private final RunningContext running;
  private final Interpreter interpreter;
  private final Arrivals arrivals = new Arrivals();
  private final long accumulator;

  private PythonContext(SparkContext spark, String executable, long number, byte[] greeting)
      throws IOException {
    this.spark = spark;
    running = Objects.requireNonNull(RunningContext.active());
    interpreter =
        new Interpreter(executable, number, engine().broadcastManager().broadcast(greeting));
    accumulator = engine().accumulators().register(arrivals);
  }

  static PythonContext start(Settings settings, String executable, byte[] greeting)
      throws IOException {
    long number = System.nanoTime();
    String master = settings.find(CoreSettings.MASTER).orElse("");
    boolean local = master.equals("local") || master.startsWith("local[");
    // Any other name may lie in an archive, which the engine has yet to unpack.
    if (local && executable.startsWith("/") && RunningContext.active() == null) {
      int most = Math.min(MOST_STARTED_AHEAD, Runtime.getRuntime().availableProcessors());
      boolean single = master.equals("local") || master.equals("local[1]");
      WorkerPool.startLocal(number, executable, greeting, settings, single ? 1 : most);
    }
    try {
      SparkConf conf = new SparkConf(false);
      for (Map.Entry<String, String> setting : settings.values().entrySet()) {
        conf.set(setting.getKey(), setting.getValue());
      }
      return new PythonContext(new SparkContext(conf), executable, number, greeting);
    } catch (Throwable failure) {
      if (RunningContext.active() == null) {
        WorkerPool.closeCurrent();
      }
      throw failure;
    }
  }

  public SparkContext spark() {
    return spark;
  }

  public RunningContext running() {
    return running;
  }

  Engine engine() {
    return running.liveEngine();
  }

  Interpreter interpreter() {
    return interpreter;
  }

  /** The engine's one accumulator that carries the updates of all of Python's. */
  long accumulator() {
    return accumulator;
  }

  List<byte[]> takeUpdates() {
    return arrivals.take();
  }

  ApiCall call(CallSite site, Map<String, String> properties, ActionScope scope) {
    return new ApiCall(
        engine(),
        running.hadoop(),
        new JobOrigin(site, properties, scope),
        SparkApiAdapter.INSTANCE);
  }

  /** Makes this thread stand for the script's, in calls of the JVM's own API. */
  void adopt(Request request) {
    LocalProperties properties = running.properties();
    for (String key : properties.all().keySet()) {
      properties.set(key, null);
    }
    properties.set(LocalProperties.CALL_SITE, request.site().toString());
    request.properties().forEach(properties::set);
  }

  void stop(int status) {
    try {
      spark.stop(status);
    } finally {
      WorkerPool.closeCurrent();
    }
  }

  /** Keeps updates until the script asks for them, which it does after each job. */
  private static final class Arrivals implements Accumulator {
    private List<byte[]> pickles = new ArrayList<>();

    synchronized List<byte[]> take() {
      List<byte[]> taken = pickles;
      pickles = new ArrayList<>();
      return taken;
    }

    @Override
    public @Nullable String name() {
      return null;
    }

    @Override
    public synchronized void merge(AccumulatorUpdate update) {
      pickles.addAll(((PythonUpdates) update).pickles());
    }

    @Override
    public AccumulatorUpdate combine(AccumulatorUpdate first, AccumulatorUpdate second) {
      ((PythonUpdates) first).pickles().addAll(((PythonUpdates) second).pickles());
      return first;
    }

    @Override
    public @Nullable Object valueOf(AccumulatorUpdate update) {
      return null;
    }

    @Override
    public @Nullable Object value() {
      return null;
    }
  }
}
