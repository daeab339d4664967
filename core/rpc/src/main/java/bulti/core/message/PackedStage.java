package bulti.core.message;

import bulti.core.closure.Closures;
import bulti.core.closure.ShellVariables;
import bulti.core.plan.StagePlan;
import bulti.core.plan.UserCode;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A stage as it is shipped, once to each executor: the plan, which tasks share, and apart from it
 * the user's code, which each task copies.
 */
public final class PackedStage implements Serializable {
  private static final long serialVersionUID = 1;

  private final byte[] plan;
  private final byte[] code;
  private final int size;

  /** In place of the bytes, for a stage that never leaves its process. */
  private final transient @Nullable UnpackedStage unpacked;

  private PackedStage(byte[] plan, byte[] code, int size, @Nullable UnpackedStage unpacked) {
    this.size = size;
    this.plan = plan;
    this.code = code;
    this.unpacked = unpacked;
  }

  /**
   * As {@link #of}, for tasks in this process alone. Serialization is most of a small job's cost,
   * so it is left out where no task could tell.
   */
  public static PackedStage forThisProcess(StagePlan stage) throws IOException {
    boolean typed = ShellVariables.ofProcess() != null;
    UnpackedStage unpacked = typed ? null : UnpackedStage.of(stage);
    return unpacked == null
        ? of(stage)
        : new PackedStage(new byte[0], new byte[0], stage.nodes().size(), unpacked);
  }

  /**
   * Takes a snapshot of the stage.
   *
   * @throws NotSerializableException naming the fields that lead to the culprit
   */
  public static PackedStage of(StagePlan stage) throws IOException {
    List<Object> slots = new ArrayList<>();
    byte[] plan =
        Closures.serialize(
            stage,
            part -> {
              if (!(part instanceof UserCode<?> code)) {
                return part;
              }
              slots.add(code.original());
              return UserCode.inSlot(slots.size() - 1);
            });
    ShellVariables shell = ShellVariables.ofProcess();
    if (shell != null) {
      slots.add(shell.readBy(slots));
    }
    // Parents go first, so that code which holds its parent's code refers back and does not
    // recurse.
    Collections.reverse(slots);
    return new PackedStage(plan, Closures.serialize(slots.toArray()), stage.nodes().size(), null);
  }

  /** The number of datasets. */
  public int size() {
    return size;
  }

  public StagePlan plan(ClassLoader loader) throws IOException {
    return unpacked != null ? unpacked.plan() : (StagePlan) Closures.deserialize(plan, loader);
  }

  /** A new copy of the user's code, for {@link UserCode#copyIn}. */
  public Object[] copyCode(ClassLoader loader) throws IOException {
    if (unpacked != null) {
      return unpacked.code().toArray();
    }
    Object[] slots = (Object[]) Closures.deserialize(code, loader);
    Collections.reverse(Arrays.asList(slots));
    return slots;
  }
}
