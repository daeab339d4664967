package bulti.submit.resources;

import bulti.submit.options.SubmitException;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * One entry of {@code --jars}, {@code --files} or {@code --archives}.
 *
 * @param scheme {@code file} where none was written
 * @param path absolute, with no escapes; it may hold wildcards
 * @param alias what followed a {@code #}
 */
public record Resource(
    String scheme,
    @Nullable String authority,
    String path,
    @Nullable String query,
    @Nullable String alias) {

  /** Reads a URI, or a path as people type it, with spaces and percent signs as they are. */
  public static Resource parse(String text) {
    int hash = text.lastIndexOf('#');
    boolean aliased = hash >= 0 && text.indexOf('/', hash) < 0;
    String location = aliased ? text.substring(0, hash) : text;
    String alias = aliased && hash + 1 < text.length() ? text.substring(hash + 1) : null;
    int colon = location.indexOf(":/");
    if (colon < 1 || location.indexOf('/') < colon) {
      return new Resource("file", null, Path.of(location).toAbsolutePath().toString(), null, alias);
    }
    String scheme = location.substring(0, colon).toLowerCase(Locale.ROOT);
    try {
      URI uri = new URI(location);
      // Outside the web a question mark is a wildcard.
      if (uri.getQuery() == null || isWeb(scheme)) {
        return new Resource(scheme, uri.getAuthority(), uri.getPath(), uri.getRawQuery(), alias);
      }
    } catch (URISyntaxException notEscaped) {
      // Then every character stands for itself.
    }
    String rest = location.substring(colon + 1);
    if (!rest.startsWith("//")) {
      return new Resource(scheme, null, rest, null, alias);
    }
    int slash = rest.indexOf('/', 2) < 0 ? rest.length() : rest.indexOf('/', 2);
    String authority = slash == 2 ? null : rest.substring(2, slash);
    return new Resource(scheme, authority, rest.substring(slash), null, alias);
  }

  static Resource of(URI uri, @Nullable String alias) {
    return new Resource(uri.getScheme(), uri.getAuthority(), uri.getPath(), null, alias);
  }

  /** Whether it lies on this machine; {@code local:} says that it lies on every machine. */
  boolean isOnThisMachine() {
    return scheme.equals("file") || scheme.equals("local");
  }

  boolean isOnTheWeb() {
    return isWeb(scheme);
  }

  public String name() {
    return path.substring(path.lastIndexOf('/') + 1);
  }

  /** The escaped address, without the alias. */
  URI location() {
    try {
      URI uri = new URI(scheme, authority, path, null, null);
      return query == null ? uri : new URI(uri + "?" + query);
    } catch (URISyntaxException e) {
      throw new SubmitException(scheme + ":" + path + " is no address: " + e.getReason() + ".", e);
    }
  }

  // A record's own equals and hashCode are linked at first use, which costs a cold JVM 30 ms.
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Resource resource && toString().equals(resource.toString());
  }

  @Override
  public int hashCode() {
    return path.hashCode();
  }

  /** The escaped address with its alias, safe in a comma-separated setting. */
  @Override
  public String toString() {
    try {
      String fragment = alias == null ? "" : new URI(null, null, alias).toString();
      return (location() + fragment).replace(",", "%2C");
    } catch (URISyntaxException e) {
      throw new IllegalStateException("Any text can be escaped as a fragment", e);
    }
  }

  private static boolean isWeb(String scheme) {
    return scheme.equals("http") || scheme.equals("https") || scheme.equals("ftp");
  }
}
