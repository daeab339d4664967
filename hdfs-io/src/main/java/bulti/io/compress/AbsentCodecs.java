package bulti.io.compress;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.util.ReflectionUtils;
import org.jspecify.annotations.Nullable;

/**
 * Codecs that a configuration lists but no jar holds, as vendors' site files do with LZO. Hadoop
 * would fail every file for their sake. Here only files with their ending fail.
 */
public final class AbsentCodecs {
  private static final String ABSENT = "bulti.codecs.absent";
  private static final String ENDING = "bulti.codecs.ending.";

  private static final Map<String, String> COMMON_ENDINGS =
      Map.of("lzop", ".lzo", "lzo", ".lzo_deflate", "brotli", ".br", "fourmc", ".4mc");

  private AbsentCodecs() {}

  /**
   * Entries that travel with a configuration, and tell a process which ending belongs to a codec
   * that it lacks. An unknown codec that the job itself lists gets none, and so fails every file.
   */
  public static Map<String, String> endings(Configuration configuration) {
    Map<String, String> entries = new HashMap<>();
    for (String name : configuration.getTrimmedStrings(StrictCodecs.KEY)) {
      Class<?> type = configuration.getClassByNameOrNull(name);
      String word = name.replaceAll(".*[.$]|Codec$", "").toLowerCase(Locale.ROOT);
      if (COMMON_ENDINGS.containsKey(word)) {
        entries.put(ENDING + name, COMMON_ENDINGS.get(word));
      } else if (type != null) {
        if (ReflectionUtils.newInstance(type, configuration) instanceof CompressionCodec codec) {
          entries.put(ENDING + name, codec.getDefaultExtension().toLowerCase(Locale.ROOT));
        }
      } else if (isFromSiteFile(configuration)) {
        entries.put(ENDING + name, "." + word);
      }
    }
    return entries;
  }

  /** Takes the codecs that this process lacks off the list, if their endings are known. */
  public static void setAside(Configuration configuration) {
    List<String> listed = new ArrayList<>();
    List<String> absent = new ArrayList<>(configuration.getTrimmedStringCollection(ABSENT));
    for (String name : configuration.getTrimmedStrings(StrictCodecs.KEY)) {
      boolean isAbsent =
          configuration.get(ENDING + name) != null
              && configuration.getClassByNameOrNull(name) == null;
      (isAbsent ? absent : listed).add(name);
    }
    if (!absent.isEmpty()) {
      configuration.set(StrictCodecs.KEY, String.join(",", listed));
      configuration.set(ABSENT, String.join(",", absent));
    }
  }

  /** The class of the codec that was set aside for this file's ending, if any was. */
  public static @Nullable String forFile(Configuration configuration, String file) {
    for (String name : configuration.getTrimmedStrings(ABSENT)) {
      if (file.toLowerCase(Locale.ROOT).endsWith(configuration.get(ENDING + name))) {
        return name;
      }
    }
    return null;
  }

  private static boolean isFromSiteFile(Configuration configuration) {
    String[] sources = configuration.getPropertySources(StrictCodecs.KEY);
    return sources != null && sources[sources.length - 1].endsWith(".xml");
  }
}
