package bulti.executor;

import bulti.core.codec.CodecProvider;
import bulti.core.codec.Codecs;
import bulti.core.files.Folders;
import bulti.core.loading.AddedJars;
import bulti.core.message.DriverPort;
import bulti.core.message.ExecutorAddress;
import bulti.core.settings.Settings;
import bulti.executor.cache.BlockCache;
import bulti.executor.cache.MemorySettings;
import bulti.executor.cache.Neighbours;
import bulti.executor.disk.Scratch;
import bulti.executor.memory.MemoryBudget;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What all of an executor's parts are built on. */
record Premises(
    ExecutorAddress address,
    Settings settings,
    DriverPort driver,
    Scratch scratch,
    MemoryBudget budget,
    AddedJars classpath,
    CodecProvider codecs) {

  /** Makes the scratch folders, which the caller must close. */
  static Premises open(
      Executor.Endpoint endpoint,
      Settings settings,
      int slots,
      ClassLoader loader,
      DriverPort driver)
      throws IOException {
    long heap = Runtime.getRuntime().maxMemory();
    MemoryBudget budget = new MemoryBudget(MemorySettings.budgetBytes(settings, heap), slots);
    AddedJars classpath = new AddedJars(loader);
    CodecProvider codecs = new Codecs(settings, classpath.loader(), driver);
    Scratch scratch = Scratch.below(Folders.scratchRoots(settings, System.getenv()));
    List<String> folders = new ArrayList<>();
    for (Path folder : scratch.folders()) {
      folders.add(folder.toString());
    }
    ExecutorAddress address =
        new ExecutorAddress(endpoint.id(), endpoint.host(), endpoint.port(), List.copyOf(folders));
    return new Premises(address, settings, driver, scratch, budget, classpath, codecs);
  }

  BlockCache newCache(@Nullable Neighbours neighbours) {
    return new BlockCache(settings, budget, scratch, codecs, driver::blockChanged, neighbours);
  }
}
