package bulti.driver.broadcast;

import bulti.core.files.FileFetcher;
import bulti.core.settings.CoreSettings;
import bulti.core.settings.Settings;
import java.io.EOFException;
import java.io.File;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URLConnection;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Where a file to add is, as a user writes it: a path or a URI, either with {@code #alias}.
 *
 * @param name the alias, or else the last part of the path
 */
record FileLocation(URI address, String name) {
  private static final Pattern SCHEME = Pattern.compile("[A-Za-z][A-Za-z0-9+.-]*:/.*");
  private static final Set<String> WEB = Set.of("http", "https", "ftp");

  static FileLocation of(String text) {
    int mark = text.lastIndexOf('#');
    boolean aliased = mark >= 0 && !new File(text).exists();
    URI address = addressOf(aliased ? text.substring(0, mark) : text);
    String name = aliased ? text.substring(mark + 1) : new File(address.getPath()).getName();
    if (name.isEmpty() || name.contains("/") || name.equals(".") || name.equals("..")) {
      throw new IllegalArgumentException(text + " does not end in a file's name.");
    }
    return new FileLocation(address, name);
  }

  private static URI addressOf(String text) {
    if (!SCHEME.matcher(text).matches()) {
      return Path.of(text).toAbsolutePath().normalize().toUri();
    }
    try {
      return new URI(text.replace(" ", "%20"));
    } catch (URISyntaxException e) {
      throw new IllegalArgumentException(text + " is neither a path nor a URI.", e);
    }
  }

  /** The file on this machine: itself if it is local, or else a copy in {@code folder}. */
  Path obtain(Settings settings, BlobFolder folder) throws IOException {
    String scheme = address.getScheme().toLowerCase(Locale.ROOT);
    if (scheme.equals("file") || scheme.equals("local")) {
      Path file = Path.of(address.getPath());
      if (!Files.exists(file)) {
        throw new FileNotFoundException("File " + file + " does not exist.");
      }
      return file;
    }
    Path copy = folder.newPath("download");
    if (WEB.contains(scheme)) {
      URLConnection connection = address.toURL().openConnection();
      int timeout = Math.toIntExact(settings.get(CoreSettings.NETWORK_TIMEOUT).toMillis());
      connection.setConnectTimeout(timeout);
      connection.setReadTimeout(timeout);
      try (InputStream in = connection.getInputStream()) {
        long received = Files.copy(in, copy);
        if (received < connection.getContentLengthLong()) {
          throw new EOFException(
              "The download of " + name + " broke off at byte " + received + ".");
        }
      }
    } else {
      ServiceLoader.load(FileFetcher.class, FileLocation.class.getClassLoader())
          .findFirst()
          .orElseThrow(() -> new IOException("No file system reads " + address + "."))
          .fetch(settings, address, copy);
    }
    return copy;
  }
}
