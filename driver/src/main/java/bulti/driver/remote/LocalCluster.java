package bulti.driver.remote;

import bulti.core.files.FileTrees;
import bulti.core.jvm.Threads;
import bulti.core.settings.CoreSettings;
import bulti.core.transport.Secret;
import bulti.driver.supply.ExecutorPool;
import bulti.driver.supply.ExecutorPool.Blame;
import bulti.driver.supply.ExecutorSupply;
import bulti.executor.disk.LocalDirs;
import bulti.executor.process.ExecutorExit;
import bulti.executor.process.ExecutorLaunch;
import java.io.IOException;
import java.net.InetAddress;
import java.net.URISyntaxException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Executors in processes of their own on this host, reached over loopback. Lost ones are replaced.
 */
final class LocalCluster implements ExecutorSupply {
  private final int size;
  private final int cores;
  private final int heapMebibytes;
  private volatile @Nullable Processes running;

  LocalCluster(int size, int cores, int heapMebibytes) {
    this.size = size;
    this.cores = cores;
    this.heapMebibytes = heapMebibytes;
  }

  /** Waits for the executors, so that the first job is already spread over all of them. */
  @Override
  public Application start(ExecutorPool pool) throws IOException {
    String id = "app-" + System.currentTimeMillis();
    pool.declare(CoreSettings.APP_ID, id);
    Processes started = new Processes(pool);
    running = started;
    try {
      started.gather();
    } catch (IOException | RuntimeException e) {
      started.stop();
      throw e;
    }
    return new Application(id, null, System.getProperty("user.name"), size * cores);
  }

  @Override
  public void demand(Demand demand) {
    Objects.requireNonNull(running).resize(demand.executors());
  }

  @Override
  public void release(String executor) {
    Objects.requireNonNull(running).release(executor);
  }

  @Override
  public void stop(int exitCode) {
    Processes started = running;
    if (started != null) {
      started.stop();
    }
  }

  /** The jars that the submitter put before Bulti's. On a flat classpath there are none. */
  private static List<String> userClassPath() throws IOException {
    List<String> paths = new ArrayList<>();
    if (Thread.currentThread().getContextClassLoader() instanceof URLClassLoader loader) {
      for (URL url : loader.getURLs()) {
        try {
          if (url.getProtocol().equals("file")) {
            paths.add(Path.of(url.toURI()).toString());
          }
        } catch (URISyntaxException e) {
          throw new IOException(url + " on the classpath names no file.", e);
        }
      }
    }
    return paths;
  }

  /** The running processes. */
  private final class Processes implements Supervisor {
    private static final String HOST = InetAddress.getLoopbackAddress().getHostAddress();
    private static final int MOST_FAILED_STARTS = 4;
    private static final Duration EXIT_WAIT = Duration.ofSeconds(15);

    private final ExecutorPool pool;
    private final Secret secret = Secret.generate();
    private final RemoteExecutors remote;

    /** The executors' local folders lie in these, and outlive them as they do on a NodeManager. */
    private final LocalDirs folders;

    private final Thread onExit = new Thread(this::endAll, "bulti-local-cluster-exit");
    private final Map<String, ExecutorProcess> processes = new HashMap<>();
    private final Set<String> joined = new HashSet<>();
    private final Set<String> released = new HashSet<>();
    private int wanted = size;
    private int launched;
    private int failedStarts;
    private @Nullable String failure;
    private boolean stopped;

    Processes(ExecutorPool pool) throws IOException {
      this.pool = pool;
      this.remote = RemoteExecutors.listenOn(HOST, pool, secret, userClassPath(), this);
      try {
        this.folders = LocalDirs.below(FileTrees.scratchRoots(pool.settings(), System.getenv()));
      } catch (IOException e) {
        remote.close();
        throw e;
      }
      Runtime.getRuntime().addShutdownHook(onExit);
    }

    synchronized void gather() throws IOException {
      replenish();
      try {
        while (failure == null && !stopped && joined.size() < wanted) {
          wait();
        }
      } catch (InterruptedException e) {
        throw Threads.interrupted("Interrupted while executors were starting.");
      }
      if (failure != null) {
        throw new IOException(failure);
      }
    }

    synchronized void resize(int executors) {
      if (pool.settings().get(RemoteSettings.DYNAMIC_ALLOCATION)) {
        wanted = Math.min(size, executors);
        replenish();
      }
    }

    synchronized void release(String executor) {
      ExecutorProcess process = processes.get(executor);
      if (process != null && released.add(executor)) {
        remote.release(executor);
        process.killAfter(EXIT_WAIT);
      }
    }

    private void replenish() {
      while (!stopped && failure == null && processes.size() - released.size() < wanted) {
        String id = Integer.toString(launched++);
        try {
          ExecutorLaunch launch = new ExecutorLaunch(remote.endpoint(), id, HOST, cores);
          ExecutorProcess process =
              new ExecutorProcess(launch, heapMebibytes, pool.settings(), secret, folders);
          processes.put(id, process);
          pool.starting(id, HOST);
          var unused = process.exit().thenAccept(code -> exited(id, code));
        } catch (IOException e) {
          fail("An executor could not be started: " + e.getMessage());
        }
      }
    }

    private synchronized void exited(String executor, int code) {
      if (stopped) {
        return;
      }
      String reason = ExecutorExit.describe(code);
      processes.remove(executor);
      remote.ended(executor, Blame.APPLICATION, reason);
      boolean wasReleased = released.remove(executor);
      if (!joined.remove(executor) && !wasReleased && ++failedStarts == MOST_FAILED_STARTS) {
        fail(
            failedStarts
                + " executors in a row ended before they were ready. The last: "
                + reason
                + ".");
      }
      replenish();
    }

    private void fail(String reason) {
      failure = reason;
      pool.failed(reason);
      notifyAll();
    }

    @Override
    public synchronized void joined(String executor) {
      if (processes.containsKey(executor)) {
        joined.add(executor);
        failedStarts = 0;
        notifyAll();
      }
    }

    @Override
    public void disconnected(String executor) {
      // An executor exits when it loses its connection, and its exit code is the verdict.
    }

    @Override
    public synchronized void abandoned(String executor) {
      ExecutorProcess process = processes.get(executor);
      if (process != null) {
        process.kill();
      }
    }

    void stop() {
      endAll();
      Threads.removeShutdownHook(onExit);
    }

    private void endAll() {
      List<ExecutorProcess> left;
      synchronized (this) {
        stopped = true;
        notifyAll();
        left = List.copyOf(processes.values());
        processes.forEach(
            (id, process) -> process.killAfter(joined.contains(id) ? EXIT_WAIT : Duration.ZERO));
      }
      remote.close();
      left.forEach(process -> process.exit().join());
      folders.close();
    }
  }
}
