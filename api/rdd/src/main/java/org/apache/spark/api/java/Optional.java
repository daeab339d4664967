package org.apache.spark.api.java;

import bulti.core.key.OptionalKey;
import java.io.Serializable;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A value or none, as outer joins return it. Its serialized form is Spark's. */
public final class Optional<T> implements OptionalKey, Serializable {
  private static final long serialVersionUID = 7631085229646509440L;
  private static final Optional<?> EMPTY = new Optional<>(null);

  private final @Nullable T value;

  private Optional(@Nullable T value) {
    this.value = value;
  }

  @SuppressWarnings("unchecked") // It holds no T.
  public static <T> Optional<T> empty() {
    return (Optional<T>) EMPTY;
  }

  public static <T> Optional<T> absent() {
    return empty();
  }

  public static <T> Optional<T> of(T value) {
    return new Optional<>(Objects.requireNonNull(value));
  }

  public static <T> Optional<T> ofNullable(@Nullable T value) {
    return value == null ? empty() : of(value);
  }

  public static <T> Optional<T> fromNullable(@Nullable T value) {
    return ofNullable(value);
  }

  public boolean isPresent() {
    return value != null;
  }

  /** Throws {@link NullPointerException} if there is no value. */
  public T get() {
    return Objects.requireNonNull(value, "The Optional is empty. Ask isPresent first.");
  }

  public T orElse(T fallback) {
    return value == null ? fallback : value;
  }

  public T or(T fallback) {
    return orElse(fallback);
  }

  public @Nullable T orNull() {
    return value;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Optional<?> that && Objects.equals(value, that.value);
  }

  @Override
  public int hashCode() {
    return Objects.hashCode(value);
  }

  @Override
  public String toString() {
    return value == null ? "Optional.empty" : "Optional[" + value + "]";
  }
}
