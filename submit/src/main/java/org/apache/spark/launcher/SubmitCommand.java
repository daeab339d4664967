package org.apache.spark.launcher;

import bulti.submit.options.Flag;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Collects what a launcher is told, and words it for spark-submit. */
final class SubmitCommand {
  private final Map<Flag, String> flags = new EnumMap<>(Flag.class);
  private final Map<String, String> settings = new LinkedHashMap<>();
  private final List<String> otherWords = new ArrayList<>();
  private final List<String> arguments = new ArrayList<>();
  private @Nullable String resource;
  private boolean verbose;

  void set(Flag flag, String value) {
    flags.put(flag, Objects.requireNonNull(value, flag.spelling()));
  }

  /** Adds to a flag that takes a comma-separated list. */
  void append(Flag flag, String value) {
    flags.merge(flag, Objects.requireNonNull(value, flag.spelling()), (a, b) -> a + "," + b);
  }

  void setting(String key, String value) {
    if (!key.startsWith("spark.")) {
      throw new IllegalArgumentException("A setting's key begins with 'spark.', unlike " + key);
    }
    settings.put(key, Objects.requireNonNull(value, key));
  }

  @Nullable String setting(String key) {
    return settings.get(key);
  }

  /** Any flag. One that Bulti does not know is passed on, for spark-submit to judge. */
  void flag(String spelling, @Nullable String value) {
    Flag flag = Flag.spelled(spelling);
    if (flag != null && flag.takesValue() != (value != null)) {
      throw new IllegalArgumentException(
          spelling + (flag.takesValue() ? " needs a value." : " takes no value."));
    }
    if (value == null) {
      otherWords.add(spelling);
    } else if (flag == null || flag == Flag.EXTRA_PROPERTIES_FILE) {
      otherWords.addAll(List.of(spelling, value));
    } else if (flag == Flag.CONF) {
      String[] pair = value.split("=", 2);
      if (pair.length < 2) {
        throw new IllegalArgumentException(spelling + " takes KEY=VALUE, not '" + value + "'.");
      }
      setting(pair[0], pair[1]);
    } else {
      set(flag, value);
    }
  }

  void resource(String resource) {
    this.resource = Objects.requireNonNull(resource, "resource");
  }

  void arguments(List<String> more) {
    arguments.addAll(more);
  }

  void verbose(boolean verbose) {
    this.verbose = verbose;
  }

  List<String> words() {
    List<String> words = new ArrayList<>(otherWords);
    if (verbose) {
      words.add(Flag.VERBOSE.spelling());
    }
    flags.forEach((flag, value) -> words.addAll(List.of(flag.spelling(), value)));
    settings.forEach((key, value) -> words.addAll(List.of("--conf", key + "=" + value)));
    if (resource != null) {
      words.add(resource);
    } else if (!flags.containsKey(Flag.KILL)
        && !flags.containsKey(Flag.STATUS)
        && !otherWords.contains(Flag.HELP.spelling())
        && !otherWords.contains(Flag.VERSION.spelling())) {
      throw new IllegalArgumentException("Name the application's jar with setAppResource.");
    }
    words.addAll(arguments);
    return words;
  }
}
