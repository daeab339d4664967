package bulti.python.worker;

import bulti.core.files.FileTrees;
import bulti.core.jvm.Threads;
import bulti.core.settings.CoreSettings;
import bulti.core.settings.Settings;
import bulti.core.settings.Units;
import bulti.core.task.ExecutorScope;
import bulti.core.task.TaskScope;
import bulti.executor.cache.MemorySettings;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * The workers of this JVM's executor. A task mostly needs one. It needs another while a Python
 * function beneath a cache, a union or a coalesce feeds its own.
 */
public final class WorkerPool {
  private static final long WATCH_NANOS = TimeUnit.MILLISECONDS.toNanos(100);
  private static final long LOCAL_BUDGET = 512 * Units.MIB;

  /** A task may fill one table from another, and its own objects and the interpreter need room. */
  private static final int BUDGETS_IN_A_SHARE = 3;

  private static @Nullable WorkerPool current;

  private final long context;
  private final String executable;
  private final Map<String, String> environment;
  private final List<Object> greeting;
  private final boolean reuses;
  private final long memoryLimit;
  private final int mostIdle;
  private final Deque<CompletableFuture<Worker>> idle = new ArrayDeque<>();
  private final Map<Worker, TaskScope> busy = new ConcurrentHashMap<>();
  private final Set<Worker> living = ConcurrentHashMap.newKeySet();
  private final Set<Process> starting = ConcurrentHashMap.newKeySet();
  private volatile @Nullable String filesFolder;
  private volatile boolean closed;

  private WorkerPool(
      long context, String executable, byte[] hello, Settings settings, boolean local) {
    this.context = context;
    this.executable = executable;
    int cpus = settings.get(CoreSettings.TASK_CPUS);
    int slots = Math.max(1, settings.get(CoreSettings.EXECUTOR_CORES) / cpus);
    long fitting =
        local && !settings.isSet(MemorySettings.PYTHON_MEMORY)
            ? LOCAL_BUDGET
            : MemorySettings.pythonBytes(settings) / slots / BUDGETS_IN_A_SHARE;
    long asked = settings.find(PythonSettings.WORKER_MEMORY).orElse(fitting);
    List<String> folders =
        FileTrees.scratchRoots(settings, System.getenv()).stream()
            .map(folder -> folder.toAbsolutePath().toString())
            .toList();
    greeting = List.of(hello, local ? asked : Math.min(asked, fitting), folders, cpus);
    environment = environment(settings, local, cpus);
    reuses = settings.get(PythonSettings.WORKER_REUSE);
    memoryLimit = settings.find(MemorySettings.PYTHON_MEMORY).orElse(0L);
    mostIdle = 2 * (local ? Math.max(4, Runtime.getRuntime().availableProcessors()) : slots);
  }

  /** Starts some workers of a local context, while its engine starts. */
  public static synchronized void startLocal(
      long context, String executable, byte[] hello, Settings settings, int count) {
    WorkerPool pool = open(new WorkerPool(context, executable, hello, settings, true));
    for (int started = 0; started < count; started++) {
      pool.idle.add(
          CompletableFuture.supplyAsync(
              pool::start, work -> Threads.startDaemon("bulti-python-start", work)));
    }
  }

  /** Ends this JVM's workers. */
  public static synchronized void closeCurrent() {
    if (current != null) {
      current.closed = true;
      current.starting.forEach(Process::destroyForcibly);
      current.living.forEach(current::discard);
      current = null;
    }
  }

  static synchronized WorkerPool of(Interpreter interpreter, ExecutorScope executor) {
    if (current != null && current.context == interpreter.context()) {
      return current;
    }
    byte[] hello = (byte[]) Objects.requireNonNull(executor.broadcast(interpreter.greeting()));
    Path shipped = executor.filesFolder().resolve(interpreter.executable());
    boolean isShipped = interpreter.executable().contains("/") && Files.exists(shipped);
    return open(
        new WorkerPool(
            interpreter.context(),
            isShipped ? shipped.toString() : interpreter.executable(),
            hello,
            executor.settings(),
            executor.id().equals("driver")));
  }

  private static WorkerPool open(WorkerPool pool) {
    closeCurrent();
    current = pool;
    Threads.startDaemon("bulti-python-watch", pool::watch);
    return pool;
  }

  private static Map<String, String> environment(Settings settings, boolean local, int cpus) {
    Map<String, String> variables = new HashMap<>(settings.withPrefix("spark.executorEnv."));
    if (!local) {
      // A container has them already, with their references filled in.
      variables.keySet().removeAll(System.getenv().keySet());
    }
    if (System.getenv("OMP_NUM_THREADS") == null) {
      variables.putIfAbsent("OMP_NUM_THREADS", Integer.toString(cpus));
    }
    if (System.getenv("GLIBC_TUNABLES") == null) {
      // Large dicts and buffers then lie in huge pages, as the JVM's heap does.
      variables.putIfAbsent("GLIBC_TUNABLES", "glibc.malloc.hugetlb=1");
    }
    variables.put("PYTHONHASHSEED", "0");
    variables.put("PYTHONUNBUFFERED", "1");
    return variables;
  }

  /** Kept, since finding it costs a small task a noticeable part of its time. */
  String filesFolder(ExecutorScope executor) {
    String known = filesFolder;
    if (known == null) {
      known = executor.filesFolder().toString();
      filesFolder = known;
    }
    return known;
  }

  Worker acquire(TaskScope task) {
    Worker worker = takeIdle();
    while (worker != null && !worker.isAlive()) {
      discard(worker);
      worker = takeIdle();
    }
    if (worker == null) {
      worker = start();
    }
    busy.put(worker, task);
    return worker;
  }

  /** Takes back a worker that waits for its next task. */
  void release(Worker worker) {
    // The watch has taken one that it kills.
    if (busy.remove(worker) != null && reuses) {
      synchronized (idle) {
        if (idle.size() < mostIdle) {
          idle.push(CompletableFuture.completedFuture(worker));
          return;
        }
      }
    }
    discard(worker);
  }

  void discard(Worker worker) {
    busy.remove(worker);
    living.remove(worker);
    worker.kill("The Python worker was ended with its task or its context.");
  }

  private @Nullable Worker takeIdle() {
    CompletableFuture<Worker> next;
    synchronized (idle) {
      next = idle.poll();
    }
    try {
      return next == null ? null : next.join();
    } catch (CompletionException e) {
      return null; // A new start fails in the same way, on the task's own thread.
    }
  }

  private Worker start() {
    List<Process> launched = new ArrayList<>();
    try {
      Worker worker =
          Worker.start(
              executable,
              environment,
              greeting,
              process -> {
                launched.add(process);
                starting.add(process);
                if (closed) {
                  process.destroyForcibly();
                }
              });
      living.add(worker);
      return worker;
    } finally {
      launched.forEach(starting::remove);
    }
  }

  /** A task's thread waits for its worker, and so cannot look for these itself. */
  private void watch() {
    while (!closed) {
      LockSupport.parkNanos(WATCH_NANOS);
      busy.forEach(
          (worker, task) -> {
            if (task.isCancelled() && busy.remove(worker, task)) {
              worker.kill("The task was cancelled.");
            }
          });
      if (memoryLimit > 0) {
        enforceLimit();
      }
    }
  }

  private void enforceLimit() {
    Map<Worker, Long> sizes = new HashMap<>();
    new ArrayList<>(living).forEach(worker -> sizes.put(worker, worker.residentBytes()));
    long total = sizes.values().stream().mapToLong(Long::longValue).sum();
    if (total > memoryLimit) {
      Map.Entry<Worker, Long> largest =
          sizes.entrySet().stream().max(Comparator.comparing(Map.Entry::getValue)).orElseThrow();
      busy.remove(largest.getKey());
      largest
          .getKey()
          .kill(
              ("The Python worker was killed for its memory: it held %d MiB, and the executor's"
                      + " workers may hold %d MiB together. Use more partitions, or raise %s.")
                  .formatted(
                      largest.getValue() / Units.MIB,
                      memoryLimit / Units.MIB,
                      MemorySettings.PYTHON_MEMORY.key()));
    }
  }
}
