package bulti.core.message;

import bulti.core.bytes.Codec;
import bulti.core.plan.ShuffleId;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How an attempt ended. */
public sealed interface Outcome extends Serializable {
  /**
   * A result task succeeded.
   *
   * @param chunks its records, one after another as a {@link Codec} wrote them; none spans chunks
   */
  record Collected(List<byte[]> chunks) implements Outcome {}

  /** A map task succeeded. */
  record Mapped(MapOutput output) implements Outcome {}

  /**
   * The attempt threw.
   *
   * @param retry false if no other attempt could do better, as with a record that cannot be
   *     serialized or a result past the limit
   * @param input sentences on how far the task had read its files, each after a space
   */
  record Failed(RemoteFailure failure, boolean retry, String input) implements Outcome {
    public Failed(RemoteFailure failure, boolean retry) {
      this(failure, retry, "");
    }
  }

  /**
   * Input from a shuffle could not be had.
   *
   * @param output the missing or damaged one; null if the driver itself knew of a gap
   * @param unreachable whether its executor did not answer, so that all its outputs are in doubt
   */
  record FetchFailed(
      ShuffleId shuffle, @Nullable MapOutput output, boolean unreachable, String reason)
      implements Outcome {}

  /** The driver killed the attempt, or refused it the right to commit. */
  record Abandoned(String reason) implements Outcome {}
}
