package bulti.sql.expression;

import bulti.core.task.TaskScope;
import bulti.sql.type.SqlType;
import java.io.Serializable;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A function of the user's. It takes and gives the engine's own values.
 *
 * @param name null if it has none
 * @param parameters the types to which arguments are cast, with null for one that takes any; empty
 *     if all do
 */
public record UserFunction(
    @Nullable String name,
    List<@Nullable SqlType> parameters,
    SqlType result,
    boolean nullable,
    boolean deterministic,
    Binder binder) {

  /** Makes the function's body on the driver, once the arguments' types are known. */
  @FunctionalInterface
  public interface Binder {
    Body bind(List<SqlType> arguments);

    /** Whether a null in this argument makes the result null, whatever the function gives. */
    default boolean passesNull(int argument) {
      return false;
    }
  }

  /** What runs in tasks, each of which has its own copy. */
  public sealed interface Body extends Serializable {}

  /** Called for each row. */
  @FunctionalInterface
  public non-sealed interface PerRow extends Body {
    @Nullable Object call(@Nullable Object[] arguments) throws Exception;
  }

  /** Called for each partition. It may read ahead, and gives one result for each row, in order. */
  @FunctionalInterface
  public non-sealed interface Batched extends Body {
    Iterator<? extends @Nullable Object> call(
        Iterator<@Nullable Object[]> arguments, TaskScope scope) throws Exception;
  }

  public UserFunction named(String changed) {
    return new UserFunction(changed, parameters, result, nullable, deterministic, binder);
  }
}
