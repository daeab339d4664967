package bulti.executor;

import bulti.core.bytes.CodecProvider;
import bulti.core.codec.Codecs;
import bulti.core.files.FileTrees;
import bulti.core.loading.AddedJars;
import bulti.core.message.DriverPort;
import bulti.core.message.ExecutorAddress;
import bulti.core.settings.Settings;
import bulti.executor.cache.BlockCache;
import bulti.executor.cache.MemorySettings;
import bulti.executor.cache.PeerExecutors;
import bulti.executor.disk.LocalDirs;
import bulti.executor.memory.MemoryBudget;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What all of an executor's parts are built on. */
record ExecutorResources(
    ExecutorAddress address,
    Settings settings,
    DriverPort driver,
    LocalDirs scratch,
    MemoryBudget budget,
    AddedJars classpath,
    CodecProvider codecs) {

  /** Makes the scratch folders, which the caller must close. */
  static ExecutorResources open(
      Executor.Endpoint endpoint,
      Settings settings,
      int slots,
      ClassLoader loader,
      DriverPort driver)
      throws IOException {
    long heap = Runtime.getRuntime().maxMemory();
    MemoryBudget budget = new MemoryBudget(MemorySettings.budgetBytes(settings, heap), slots, heap);
    AddedJars classpath = new AddedJars(loader);
    CodecProvider codecs = new Codecs(settings, classpath.loader(), driver);
    LocalDirs scratch = LocalDirs.below(FileTrees.scratchRoots(settings, System.getenv()));
    List<String> folders = new ArrayList<>();
    for (Path folder : scratch.folders()) {
      folders.add(folder.toString());
    }
    ExecutorAddress address =
        new ExecutorAddress(endpoint.id(), endpoint.host(), endpoint.port(), List.copyOf(folders));
    return new ExecutorResources(address, settings, driver, scratch, budget, classpath, codecs);
  }

  BlockCache newCache(@Nullable PeerExecutors peerExecutors) {
    return new BlockCache(settings, budget, scratch, codecs, driver::blockChanged, peerExecutors);
  }
}
