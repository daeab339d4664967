package bulti.io.read;

import bulti.io.store.Store;
import bulti.io.store.Store.Entry;
import java.io.IOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;

/**
 * Turns a comma list of paths into globs. Commas, brackets, braces, backslashes and colons are
 * syntax to Hadoop, but a path that exists with them in its names means itself.
 */
public final class InputPaths {
  private static final int MOST_COMMAS_IN_PATH = 8;

  private InputPaths() {}

  /** The parts of a comma list. A comma between braces is part of a glob. */
  public static List<String> split(String paths) {
    List<String> parts = new ArrayList<>();
    int depth = 0;
    int start = 0;
    for (int i = 0; i < paths.length(); i++) {
      char letter = paths.charAt(i);
      if (letter == '{' || letter == '}') {
        depth += letter == '{' ? 1 : -1;
      } else if (letter == ',' && depth <= 0) {
        parts.add(paths.substring(start, i));
        start = i + 1;
      }
    }
    parts.add(paths.substring(start));
    return parts;
  }

  /** A glob for each path. A list of plain, absolute paths takes no call to the store. */
  public static List<String> globs(Store store, String paths) throws IOException {
    List<String> parts = split(paths);
    List<String> globs = new ArrayList<>();
    for (int first = 0; first < parts.size(); ) {
      int end = endOfPath(store, parts, first);
      globs.add(glob(store, String.join(",", parts.subList(first, end))));
      first = end;
    }
    return globs;
  }

  /** Parts that name nothing by themselves belong to the one before, if together they do. */
  private static int endOfPath(Store store, List<String> parts, int first) throws IOException {
    int end = first + 1;
    while (end < Math.min(parts.size(), first + 1 + MOST_COMMAS_IN_PATH)
        && isRelative(parts.get(end))
        && !namesAnything(store, parts.get(end))) {
      end++;
    }
    while (end > first + 1 && !namesAnything(store, String.join(",", parts.subList(first, end)))) {
      end--;
    }
    return end;
  }

  private static boolean namesAnything(Store store, String path) throws IOException {
    String glob = glob(store, path);
    if (glob.isEmpty() || hasFalseScheme(glob)) {
      return false;
    }
    List<Entry> matches = store.match(glob);
    return matches != null && !matches.isEmpty();
  }

  /** The glob for one path, in which a comma is a letter. */
  public static String glob(Store store, String typed) throws IOException {
    String path = typed;
    if (hasFalseScheme(path) && store.exists("./" + path)) {
      path = "./" + path;
    } else if (path.contains("%") && path.contains(":/") && !isRelative(path)) {
      path = decoded(store, path);
    }
    // The longest start that exists is literal, so that "/in [old]/*.txt" works too.
    int pathStart = path.contains("://") ? path.indexOf('/', path.indexOf("://") + 3) : 0;
    for (int end = path.length();
        end > pathStart && pathStart >= 0;
        end = path.lastIndexOf('/', end - 1)) {
      String start = path.substring(pathStart, end);
      if (start.indexOf('[') < 0 && start.indexOf('{') < 0 && start.indexOf('\\') < 0) {
        break;
      }
      if (!hasFalseScheme(path) && store.exists(path.substring(0, end))) {
        return path.substring(0, pathStart)
            + start.replaceAll("[\\[\\]{}*?\\\\]", "\\\\$0")
            + path.substring(end);
      }
    }
    return path;
  }

  /** What {@code Path.toUri()} and the like wrote, if only that exists. Hadoop takes % as it is. */
  private static String decoded(Store store, String path) throws IOException {
    URI uri;
    try {
      uri = URI.create(path);
    } catch (IllegalArgumentException notEncoded) {
      return path;
    }
    if (uri.getScheme() == null || uri.isOpaque() || store.exists(path)) {
      return path;
    }
    String plain = uri.getScheme() + ":" + uri.getSchemeSpecificPart();
    return store.exists(plain) ? plain : path;
  }

  private static boolean isRelative(String path) {
    int slash = path.indexOf('/');
    return slash != 0 && (slash < 0 || path.charAt(slash - 1) != ':');
  }

  /** Whether Hadoop would take the start of a name such as {@code 10:30.log} for a scheme. */
  private static boolean hasFalseScheme(String path) {
    int colon = path.indexOf(':');
    return colon >= 0 && isRelative(path) && path.lastIndexOf('/', colon) < 0;
  }
}
