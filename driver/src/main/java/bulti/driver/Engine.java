package bulti.driver;

import bulti.core.codec.CodecProvider;
import bulti.core.plan.Dataset;
import bulti.core.plan.Sink;
import bulti.core.plan.Storage;
import bulti.core.settings.Settings;
import bulti.core.task.TaskBinder;
import bulti.driver.event.Listener;
import bulti.driver.status.CacheStatus;
import bulti.driver.status.ExecutorStatus;
import bulti.driver.status.JobStatus;
import bulti.driver.status.StageStatus;
import bulti.driver.supply.ExecutorSupply.Application;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One application's driver. Safe for any thread. */
public final class Engine {
  private static RuntimeException pending() { return new UnsupportedOperationException(); }
  /** Starts the application on the settings' master. An unknown master is an IllegalArgumentException. */
  public static Engine start(Settings settings, TaskBinder binder, ClassLoader loader) throws IOException { throw pending(); }
  /** The settings, with the application's id among them. */
  public Settings settings() { throw pending(); }
  public Application application() { throw pending(); }
  public long startTime() { throw pending(); }
  public boolean isLocal() { throw pending(); }
  public @Nullable String webAddress() { throw pending(); }
  public int defaultParallelism() { throw pending(); }
  public int newDatasetId() { throw pending(); }
  public CodecProvider codecs() { throw pending(); }
  public void addListener(Listener listener) { throw pending(); }
  /** Submits a job whose results are kept until it ends, so that any of them can be redone. */
  public Job collect(JobRequest request) { throw pending(); }
  /** Submits a job whose results are handed over as they come, or whose tasks have side effects. */
  public Job stream(JobRequest request, ResultHandler handler) { throw pending(); }
  /** Opens the sink, writes every partition, and commits or aborts. */
  public void save(Dataset dataset, Sink sink, Origin origin) throws IOException { throw pending(); }
  /** Sets the dataset's storage. The engine holds the dataset weakly. */
  public void persist(Dataset dataset, Storage storage) { throw pending(); }
  public void unpersist(Dataset dataset, boolean blocking) { throw pending(); }
  /** The persisted datasets that are still reachable, by id. */
  public List<Dataset> persisted() { throw pending(); }
  public CacheStatus cacheStatus(Dataset dataset) { throw pending(); }
  /** Marks the dataset: the next job that needs it first writes it and cuts its lineage. */
  public void checkpoint(Dataset dataset, Checkpoint checkpoint) { throw pending(); }
  /** As {@link #checkpoint}, into the executors' caches. Persists the dataset, with disk. */
  public void localCheckpoint(Dataset dataset) { throw pending(); }
  /** Whether a checkpoint of either kind has been made. */
  public boolean isCheckpointed(Dataset dataset) { throw pending(); }
  /** The hosts that have this partition cached, or else hold its input. */
  public List<String> preferredHosts(Dataset dataset, int partition) { throw pending(); }
  /** Gives the accumulator an id. The engine holds it weakly. */
  public long register(Accumulator accumulator) { throw pending(); }
  public void cancelJob(int job, String reason) { throw pending(); }
  public void cancelStage(int stage, String reason) { throw pending(); }
  public void cancelGroup(String group, boolean futureJobsToo, String reason) { throw pending(); }
  public void cancelTag(String tag, String reason) { throw pending(); }
  public void cancelAll() { throw pending(); }
  /** Kills one attempt, which is then tried again. False if it is not running. */
  public boolean killTask(long task, boolean interrupt, String reason) { throw pending(); }
  /** Running and recent jobs, oldest first. */
  public List<JobStatus> jobs() { throw pending(); }
  /** The stages of those jobs. */
  public List<StageStatus> stages() { throw pending(); }
  public List<ExecutorStatus> executors() { throw pending(); }
  /** Runs once the engine has stopped, also from its shutdown hook. */
  public void onStop(Runnable action) { throw pending(); }
  public boolean isStopped() { throw pending(); }
  /** Cancels all jobs and ends the application. Later jobs get an IllegalStateException. */
  public void stop(int exitCode) { throw pending(); }
}
