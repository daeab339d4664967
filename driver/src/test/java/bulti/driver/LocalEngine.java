package bulti.driver;

import bulti.core.plan.CallSite;
import bulti.core.plan.PlanNode;
import bulti.core.settings.Settings;
import bulti.core.task.TaskBinder;
import bulti.core.task.TaskScope;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import scala.Tuple2;

/** A real engine in local mode for each test. */
@Timeout(120)
abstract class LocalEngine {
  static final JobOrigin ORIGIN = new JobOrigin(new CallSite("collect", "Here.java:7"), Map.of());

  /** Tasks run copies of their functions, so what they share with a test is static. */
  static final AtomicInteger CALLS = new AtomicInteger();

  @TempDir Path scratch;
  Engine engine;
  Plans plans;

  @BeforeEach
  final void startEngine() throws IOException {
    start("local[2]");
  }

  @AfterEach
  final void stopEngine() {
    engine.stop(0);
  }

  final void start(String master) throws IOException {
    start(master, Map.of());
  }

  final void start(String master, Map<String, String> others) throws IOException {
    if (engine != null) {
      engine.stop(0);
    }
    CALLS.set(0);
    Settings settings =
        new Settings(others)
            .with("spark.master", master)
            .with("spark.local.dir", scratch.toString());
    engine = Engine.start(settings, new NoBinder(), getClass().getClassLoader());
    plans = new Plans(engine::newDatasetId);
  }

  final List<Object> collect(PlanNode dataset) {
    List<Object> records = new ArrayList<>();
    engine
        .jobs()
        .collect(JobRequest.of(dataset, Plans.ALL, ORIGIN))
        .await()
        .forEach(records::addAll);
    return records;
  }

  /** Numbers that count each time one is computed. */
  final PlanNode counted(int partitions) {
    return plans.map(
        plans.numbers(partitions),
        number -> {
          CALLS.incrementAndGet();
          return number;
        });
  }

  final PlanNode shuffled(PlanNode numbers) {
    return plans.shuffle(2, plans.map(numbers, number -> new Tuple2<>(number, number)));
  }

  /** Tasks that count themselves and then wait until they are killed. */
  final PlanNode endless() {
    return plans.each(
        plans.numbers(2),
        (partition, inputs, scope) -> {
          CALLS.incrementAndGet();
          until(scope::isCancelled);
          return inputs.open(0);
        });
  }

  /** The test's time-out ends a wait that is in vain. */
  static void until(BooleanSupplier condition) throws InterruptedException {
    while (!condition.getAsBoolean()) {
      Thread.sleep(2);
    }
  }

  private record NoBinder() implements TaskBinder {
    @Override
    public void bind(TaskScope scope) {}

    @Override
    public void unbind() {}
  }
}
