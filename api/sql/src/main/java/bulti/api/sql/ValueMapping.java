package bulti.api.sql;

import bulti.core.function.Unary;
import bulti.sql.error.SqlException;
import bulti.sql.setting.SqlOptions;
import bulti.sql.type.SqlType;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * How objects of one of the program's classes stand for the engine's values of one type. Each
 * {@code path} names the column, for messages.
 */
public interface ValueMapping extends Serializable {
  /** Turns an object into a value, or back. It holds no state. */
  @FunctionalInterface
  interface Translation extends Unary<@Nullable Object, @Nullable Object> {
    Translation NONE = Unchanged.INSTANCE;

    @Override
    @SuppressWarnings("NullAway") // It cannot see that the type argument allows null.
    @Nullable Object call(@Nullable Object value) throws Exception;
  }

  /** Translates what is not null. */
  @FunctionalInterface
  interface OfPresent extends Serializable {
    Object call(Object value) throws Exception;
  }

  /** Keeps its identity when it is shipped. */
  enum Unchanged implements Translation {
    INSTANCE;

    @Override
    public @Nullable Object call(@Nullable Object value) {
      return value;
    }
  }

  SqlType type();

  default boolean nullable() {
    return true;
  }

  /** Turns the program's objects into values of {@link #type}. */
  Translation writer(String path);

  /** Turns values of the actual type into the program's objects, or refuses that type now. */
  Translation reader(SqlType actual, String path, SqlOptions options);

  static Translation nullSafe(OfPresent translation) {
    return value -> value == null ? null : translation.call(value);
  }

  /** The translation for a place that may or may not hold null. */
  static Translation checked(Translation translation, boolean nullable, String path) {
    if (nullable) {
      return translation;
    }
    return value -> {
      Object result = translation.call(value);
      if (result == null) {
        throw SqlException.runtime(
            "NOT_NULL_ASSERT_VIOLATION",
            "A null is in `"
                + path
                + "`, which cannot hold one. Make the field nullable, with an Option or a boxed"
                + " type in a class.");
      }
      return result;
    };
  }

  static SqlException wrongClass(Object value, SqlType type, String path) {
    return SqlException.runtime(
        "INVALID_EXTERNAL_TYPE",
        "%s is not a valid external type for `%s`, which is %s. Convert the value, or change the schema."
            .formatted(value.getClass().getName(), path, type.sql()));
  }

  static SqlException wrongType(SqlType actual, String wanted, String path) {
    return SqlException.analysis(
        "CANNOT_UP_CAST_DATATYPE",
        "Cannot up cast `%s` from %s to %s. Cast the column, or give the class a wider type."
            .formatted(path, actual.sql(), wanted));
  }
}
