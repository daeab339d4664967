package bulti.core.plan;

import java.io.Serializable;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Marks the part of an operator that each task gets its own copy of. The rest of a stage is read
 * once by each executor. See {@code PackedStage}.
 */
public final class UserCode<T> implements Serializable {
  private static final long serialVersionUID = 1;

  private final transient @Nullable T original;
  private final int slot;

  private UserCode(@Nullable T original, int slot) {
    this.original = original;
    this.slot = slot;
  }

  public static <T> UserCode<T> of(T code) {
    return new UserCode<>(code, -1);
  }

  /** What stands for the code in a stage that is shipped. */
  public static <T> UserCode<T> inSlot(int slot) {
    return new UserCode<>(null, slot);
  }

  /** On the driver: the code as the user gave it. */
  public T original() {
    return Objects.requireNonNull(original, "shipped code is read through copyIn");
  }

  /** In a task: its copy, from {@code PackedStage#copyCode}. */
  @SuppressWarnings("unchecked")
  public T copyIn(Object[] copies) {
    return (T) copies[slot];
  }
}
