package bulti.api;

import bulti.driver.event.JobProperties;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The properties that a thread gives its jobs. A new thread starts with its parent's. */
public final class LocalProperties {
  /** What to call jobs and RDDs in place of the line of code that made them. */
  public static final String CALL_SITE = "callSite.short";

  // Each map is immutable, so jobs and child threads share it without a copy.
  @SuppressWarnings("ThreadLocalUsage") // A later context must not see an earlier one's.
  private final ThreadLocal<Map<String, String>> values = new InheritableThreadLocal<>();

  LocalProperties() {}

  public Map<String, String> all() {
    return Objects.requireNonNullElse(values.get(), Map.of());
  }

  /** A null value removes the property. */
  public void set(String key, @Nullable String value) {
    Map<String, String> changed = new HashMap<>(all());
    if (value == null) {
      changed.remove(key);
    } else {
      changed.put(key, value);
    }
    values.set(Map.copyOf(changed));
  }

  public Set<String> tags() {
    String tags = all().get(JobProperties.TAGS);
    return new LinkedHashSet<>(tags == null ? List.of() : Arrays.asList(tags.split(",")));
  }

  public void setTag(String tag, boolean present) {
    requireTag(tag);
    Set<String> tags = tags();
    if (present) {
      tags.add(tag);
    } else {
      tags.remove(tag);
    }
    set(JobProperties.TAGS, tags.isEmpty() ? null : String.join(",", tags));
  }

  public static void requireTag(@Nullable String tag) {
    if (tag == null || tag.isEmpty() || tag.contains(",")) {
      throw new IllegalArgumentException(
          "A job tag cannot be null or empty, or contain ',', but got '" + tag + "'.");
    }
  }
}
