package bulti.core.message;

import java.io.Serializable;

/** What an executor now holds of a cached partition. */
public record BlockStatus(BlockId block, State state, long memoryBytes, long diskBytes)
    implements Serializable {
  /** How the block came to be this way. */
  public enum State {
    /** It was stored, and is held. */
    STORED,
    /** It moved from memory to disk to make room, and is held. */
    MOVED_TO_DISK,
    /** It was dropped to make room, or never fitted. */
    EVICTED,
    /** It was dropped for another reason. */
    REMOVED
  }

  public boolean held() {
    return state == State.STORED || state == State.MOVED_TO_DISK;
  }
}
