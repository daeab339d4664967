package bulti.driver;

import bulti.core.bytes.ByteInput;
import bulti.core.bytes.CodecProvider;
import bulti.core.codec.ClassTable;
import bulti.core.key.Keys;
import bulti.core.message.BlockId;
import bulti.core.message.BlockStatus;
import bulti.core.message.BlockUpdates;
import bulti.core.message.DriverPort;
import bulti.core.message.ExecutorAddress;
import bulti.core.message.MapOutput;
import bulti.core.message.ShuffleCustody;
import bulti.core.message.TaskReport;
import bulti.core.plan.ShuffleId;
import bulti.driver.scheduler.Signal;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The driver as one executor sees it. */
final class DriverEndpoint implements DriverPort {
  private final String executor;
  private final SchedulerLoop loop;
  private final ClassTable classes;
  private final CodecProvider codecs;
  private final ClassLoader loader;

  DriverEndpoint(
      String executor,
      SchedulerLoop loop,
      ClassTable classes,
      CodecProvider codecs,
      ClassLoader loader) {
    this.executor = executor;
    this.loop = loop;
    this.classes = classes;
    this.codecs = codecs;
    this.loader = loader;
  }

  @Override
  public void report(TaskReport report) {
    try {
      loop.post(new Signal.TaskReported(report));
    } catch (OutOfMemoryError e) {
      // The job would wait for this report for ever.
      loop.fail(e);
    }
  }

  @Override
  public void blockChanged(BlockStatus status) {
    loop.post(new Signal.BlockChanged(executor, status));
  }

  @Override
  public void blockComputed(BlockUpdates updates) {
    loop.post(new Signal.BlockComputed(updates));
  }

  @Override
  public @Nullable List<MapOutput> mapOutputs(ShuffleId shuffle) {
    return loop.<@Nullable List<MapOutput>>ask(scheduler -> scheduler.mapOutputs(shuffle));
  }

  @Override
  public @Nullable ShuffleCustody custodyOf(String holder) {
    return loop.<@Nullable ShuffleCustody>ask(scheduler -> scheduler.custodyOf(holder));
  }

  @Override
  public boolean mayCommit(long task) {
    return loop.ask(scheduler -> scheduler.mayCommit(task));
  }

  @Override
  public boolean takesResult(long task, long bytes) {
    loop.post(new Signal.ResultGrew(task, bytes));
    return loop.ask(scheduler -> scheduler.isWanted(task));
  }

  @Override
  public List<ExecutorAddress> holders(BlockId block) {
    List<ExecutorAddress> holders = loop.ask(scheduler -> scheduler.holders(block));
    return holders.stream().filter(holder -> !holder.id().equals(executor)).toList();
  }

  @Override
  public List<ExecutorAddress> replicaTargets(BlockId block, int count) {
    return loop.ask(scheduler -> scheduler.replicaTargets(executor, block, count));
  }

  @Override
  public int hashOf(byte[] key) {
    return Keys.hash(codecs.newCodec().read(new ByteInput(key)));
  }

  @Override
  public boolean hasSet(String className, String name) {
    try {
      Field field = Class.forName(className, false, loader).getDeclaredField(name);
      field.setAccessible(true);
      Object unset = Array.get(Array.newInstance(field.getType(), 1), 0);
      return !Objects.equals(unset, field.get(null));
    } catch (ReflectiveOperationException onlyOnExecutors) {
      return false;
    }
  }

  @Override
  public int idOf(String className) {
    return classes.idOf(className);
  }

  @Override
  public String nameOf(int id) {
    return classes.nameOf(id);
  }
}
