package org.apache.spark;

import bulti.core.settings.Units;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import scala.Option;
import scala.Tuple2;

/** Reads settings. A bare number in a size or a time counts in the unit that the method returns. */
public interface ReadOnlySparkConf {
  boolean contains(String key);

  /** Throws {@link NoSuchElementException} if the key is not set. */
  default String get(String key) {
    Option<String> value = getOption(key);
    if (value.isEmpty()) {
      throw new NoSuchElementException(key);
    }
    return value.get();
  }

  default String get(String key, String fallback) {
    Option<String> value = getOption(key);
    return value.isEmpty() ? fallback : value.get();
  }

  Option<String> getOption(String key);

  Tuple2<String, String>[] getAll();

  default Map<String, String> getAllAsJavaMap() {
    return Stream.of(getAll()).collect(Collectors.toUnmodifiableMap(Tuple2::_1, Tuple2::_2));
  }

  default int getInt(String key, int fallback) {
    return parse(key, get(key, Integer.toString(fallback)), Integer::valueOf);
  }

  default long getLong(String key, long fallback) {
    return parse(key, get(key, Long.toString(fallback)), Long::valueOf);
  }

  default double getDouble(String key, double fallback) {
    return parse(key, get(key, Double.toString(fallback)), Double::valueOf);
  }

  default boolean getBoolean(String key, boolean fallback) {
    return parse(key, get(key, Boolean.toString(fallback)), Units::flag);
  }

  default long getSizeAsBytes(String key) {
    return size(key, get(key), 1);
  }

  default long getSizeAsBytes(String key, String fallback) {
    return size(key, get(key, fallback), 1);
  }

  default long getSizeAsBytes(String key, long fallback) {
    return contains(key) ? getSizeAsBytes(key) : fallback;
  }

  default long getSizeAsKb(String key) {
    return size(key, get(key), Units.KIB);
  }

  default long getSizeAsKb(String key, String fallback) {
    return size(key, get(key, fallback), Units.KIB);
  }

  default long getSizeAsMb(String key) {
    return size(key, get(key), Units.MIB);
  }

  default long getSizeAsMb(String key, String fallback) {
    return size(key, get(key, fallback), Units.MIB);
  }

  default long getSizeAsGb(String key) {
    return size(key, get(key), Units.GIB);
  }

  default long getSizeAsGb(String key, String fallback) {
    return size(key, get(key, fallback), Units.GIB);
  }

  default long getTimeAsMs(String key) {
    return time(key, get(key), TimeUnit.MILLISECONDS);
  }

  default long getTimeAsMs(String key, String fallback) {
    return time(key, get(key, fallback), TimeUnit.MILLISECONDS);
  }

  default long getTimeAsSeconds(String key) {
    return time(key, get(key), TimeUnit.SECONDS);
  }

  default long getTimeAsSeconds(String key, String fallback) {
    return time(key, get(key, fallback), TimeUnit.SECONDS);
  }

  private static long size(String key, String text, long unit) {
    return parse(key, text, size -> Units.bytes(size, unit)) / unit;
  }

  private static long time(String key, String text, TimeUnit unit) {
    return unit.convert(parse(key, text, time -> Units.time(time, unit)));
  }

  private static <T> T parse(String key, String text, Function<String, T> parser) {
    try {
      return parser.apply(text.strip());
    } catch (IllegalArgumentException e) {
      String message = "Illegal value for config key " + key + ": " + e.getMessage();
      IllegalArgumentException named =
          e instanceof NumberFormatException
              ? new NumberFormatException(message)
              : new IllegalArgumentException(message);
      named.initCause(e);
      throw named;
    }
  }
}
