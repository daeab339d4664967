package bulti.submit.resources;

import bulti.core.files.FileTrees;
import bulti.core.settings.CoreSettings;
import bulti.core.settings.Settings;
import bulti.submit.options.SubmitException;
import java.io.IOException;
import java.io.InputStream;
import java.net.URLConnection;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Turns what the user typed into resources that exist, and brings remote ones here. */
public final class ResourceFinder {
  private final Settings settings;
  private final Map<Resource, Path> downloaded = new HashMap<>();
  private @Nullable Path downloads;

  public ResourceFinder(Settings settings) {
    this.settings = settings;
  }

  /**
   * The resources that the entries name, each once. Wildcards are expanded, and what is on the web
   * is replaced by a copy, since YARN fetches only from file systems.
   *
   * @param kind what to call an entry in a message, such as "jar"
   */
  public List<Resource> find(String kind, List<String> entries) {
    Set<Resource> found = new LinkedHashSet<>();
    for (String entry : entries) {
      Resource resource = Resource.parse(entry);
      List<Resource> matches;
      try {
        matches = match(resource);
      } catch (IOException e) {
        throw new SubmitException("The " + kind + " " + entry + " cannot be read: " + e, e);
      }
      if (matches.isEmpty()) {
        throw new SubmitException("The " + kind + " " + entry + " does not exist.");
      }
      if (matches.size() > 1 && resource.alias() != null) {
        throw new SubmitException(
            entry + " matches " + matches.size() + " files, which cannot share one alias.");
      }
      found.addAll(matches);
    }
    return new ArrayList<>(found);
  }

  /** The resource on this machine: itself, or a copy that lasts as long as the JVM. */
  public Path fetch(Resource resource) {
    if (resource.isOnThisMachine()) {
      return Path.of(resource.path());
    }
    Path copy = downloaded.get(resource);
    if (copy == null) {
      try {
        copy = download(resource);
      } catch (IOException e) {
        throw new SubmitException(resource + " cannot be downloaded: " + e, e);
      }
      downloaded.put(resource, copy);
    }
    return copy;
  }

  /** Like {@link #fetch}, keeping the alias. */
  public Resource localCopy(Resource resource) {
    return new Resource("file", null, fetch(resource).toString(), null, resource.alias());
  }

  private List<Resource> match(Resource resource) throws IOException {
    if (resource.isOnTheWeb()) {
      return List.of(localCopy(resource));
    }
    if (resource.scheme().equals("local")) {
      // The nodes must have it. This machine need not.
      return List.of(resource);
    }
    if (resource.scheme().equals("file")) {
      if (Files.exists(Path.of(resource.path()))) {
        return List.of(resource);
      }
      if (!resource.path().matches("(?s).*[*?\\[{].*")) {
        return List.of();
      }
    }
    return HadoopResources.match(resource, settings);
  }

  private Path download(Resource resource) throws IOException {
    if (List.of("", ".", "..").contains(resource.name())) {
      throw new IOException("its address does not end in a file's name");
    }
    Path target = Files.createTempDirectory(downloads(), "").resolve(resource.name());
    if (resource.isOnTheWeb()) {
      URLConnection connection = resource.location().toURL().openConnection();
      int patience = Math.toIntExact(settings.get(CoreSettings.NETWORK_TIMEOUT).toMillis());
      connection.setConnectTimeout(patience);
      connection.setReadTimeout(patience);
      try (InputStream in = connection.getInputStream()) {
        long copied = Files.copy(in, target);
        if (copied < connection.getContentLengthLong()) {
          throw new IOException("the server stopped after " + copied + " bytes");
        }
      }
    } else {
      HadoopResources.download(resource, target, settings);
    }
    return target;
  }

  private Path downloads() throws IOException {
    if (downloads == null) {
      Path folder = Files.createTempDirectory("bulti-downloads-");
      Runtime.getRuntime().addShutdownHook(new Thread(() -> remove(folder), "bulti-downloads"));
      downloads = folder;
    }
    return downloads;
  }

  private static void remove(Path folder) {
    try {
      FileTrees.delete(folder);
    } catch (IOException e) {
      System.err.println("Warning: " + folder + " could not be removed: " + e);
    }
  }
}
