package bulti.executor.task;

import bulti.core.closure.Closures;
import bulti.core.message.DriverPort;
import bulti.core.message.PackedStage;
import bulti.core.plan.StagePlan;
import bulti.executor.shuffle.HashWitness;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** A stage on an executor. The first task to need it unpacks it for all. */
final class LoadedStage {
  private final PackedStage packed;
  private final ClassLoader loader;
  private final HashWitness witness;
  private @Nullable StagePlan plan;
  private volatile Object @Nullable [] sharedCode;
  private volatile boolean codeHasState;

  LoadedStage(PackedStage packed, ClassLoader loader, DriverPort driver) {
    this.packed = packed;
    this.loader = loader;
    this.witness = new HashWitness(driver::hashOf);
  }

  /** The number of datasets. */
  int size() {
    return packed.size();
  }

  HashWitness witness() {
    return witness;
  }

  synchronized StagePlan plan() throws IOException {
    if (plan == null) {
      plan = packed.plan(loader);
    }
    return plan;
  }

  /** The user's code for one task: a new copy, unless no task could tell the difference. */
  Object[] code() throws IOException {
    Object[] code = sharedCode;
    if (code != null) {
      return code;
    }
    code = packed.copyCode(loader);
    if (!codeHasState) {
      for (Object part : code) {
        if (!Closures.isImmutable(part)) {
          codeHasState = true;
          return code;
        }
      }
      sharedCode = code;
    }
    return code;
  }
}
