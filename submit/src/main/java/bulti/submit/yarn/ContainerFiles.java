package bulti.submit.yarn;

import bulti.appmaster.launch.ContainerFile;
import bulti.appmaster.settings.YarnSettings;
import bulti.core.settings.Settings;
import java.io.BufferedOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URL;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.yarn.api.records.LocalResourceType;
import org.apache.hadoop.yarn.api.records.LocalResourceVisibility;

/** The files that an application's containers get, and the names that they get them under. */
final class ContainerFiles {
  private static final String LOCAL = "local";
  private static final Pattern ARCHIVE_NAME =
      Pattern.compile("(?i).*\\.(jar|zip|tar|tar\\.gz|tgz)");

  /** A NodeManager writes a link's name into its script between double quotes, as it is. */
  private static final Pattern UNSAFE_IN_A_LINK = Pattern.compile("[\"$`\\\\\\p{Cntrl}]");

  private record Item(URI source, LocalResourceType type) {}

  private final Map<String, Item> items = new LinkedHashMap<>();
  private final List<String> userClassPath = new ArrayList<>();

  /** Chooses the names without touching the cluster. */
  ContainerFiles(Settings settings, Optional<String> primaryJar) throws SubmissionException {
    for (String file : settings.get(YarnSettings.FILES)) {
      addFile(uri(file), LocalResourceType.FILE);
    }
    for (String archive : settings.get(YarnSettings.ARCHIVES)) {
      addFile(uri(archive), LocalResourceType.ARCHIVE);
    }
    for (String jar :
        Stream.concat(primaryJar.stream(), settings.get(YarnSettings.JARS).stream()).toList()) {
      addJar(uri(jar));
    }
  }

  /**
   * spark-submit hands over URIs, and a program that sets a setting itself may give plain paths.
   */
  static URI uri(String text) {
    try {
      URI uri = new URI(text);
      if (uri.getScheme() != null && uri.getPath() != null) {
        return uri;
      }
    } catch (URISyntaxException notEscaped) {
      // So it is a path.
    }
    String[] parts = text.split("#", 2);
    URI plain = new Path(parts[0]).toUri();
    URI whole = plain.getScheme() == null ? new File(parts[0]).getAbsoluteFile().toURI() : plain;
    return parts.length == 1
        ? whole
        : URI.create(whole + "#" + new Path("/" + parts[1]).toUri().getRawPath().substring(1));
  }

  private void addFile(URI uri, LocalResourceType type) throws SubmissionException {
    if (uri.getScheme().equals(LOCAL)) {
      return;
    }
    String link = linkOf(uri);
    if (UNSAFE_IN_A_LINK.matcher(link).find()
        || link.startsWith("/")
        || List.of(link.split("/")).contains("..")
        || link.startsWith("__bulti")) {
      throw new SubmissionException(
          "YARN cannot give a container a file named '"
              + link
              + "'. Name it otherwise with #alias.");
    }
    if (type == LocalResourceType.ARCHIVE && !ARCHIVE_NAME.matcher(nameOf(uri)).matches()) {
      throw new SubmissionException(
          "YARN cannot unpack " + uri + ". An archive ends in .zip, .jar, .tar, .tar.gz or .tgz.");
    }
    Item item = new Item(withoutAlias(uri), type);
    Item other = items.putIfAbsent(link, item);
    if (other != null && !other.equals(item)) {
      throw new SubmissionException(
          other.source()
              + " and "
              + item.source()
              + " would both be '"
              + link
              + "' in a container. Name one otherwise with #alias.");
    }
  }

  /** Nothing finds a jar by its name, so one whose name is taken or unsafe gets another. */
  private void addJar(URI uri) {
    if (uri.getScheme().equals(LOCAL)) {
      userClassPath.add(uri.getPath());
      return;
    }
    Item item = new Item(withoutAlias(uri), LocalResourceType.FILE);
    String link = linkOf(uri).replaceAll(UNSAFE_IN_A_LINK.pattern() + "|[/:]", "_");
    while (!items.computeIfAbsent(link, free -> item).equals(item)) {
      link = "_" + link;
    }
    if (!userClassPath.contains(link)) {
      userClassPath.add(link);
    }
  }

  private static String linkOf(URI uri) {
    return uri.getFragment() != null ? uri.getFragment() : nameOf(uri);
  }

  private static String nameOf(URI uri) {
    return uri.getPath().replaceFirst("/+$", "").replaceFirst("(?s).*/", "");
  }

  static URI withoutAlias(URI uri) {
    return URI.create(uri.toString().replaceFirst("#.*", ""));
  }

  List<String> userClassPath() {
    return List.copyOf(userClassPath);
  }

  /** Those of the application's jars that may be on this machine. */
  List<URL> jarsHere() throws IOException {
    List<URL> jars = new ArrayList<>();
    for (String entry : userClassPath) {
      Item item = items.get(entry);
      if (item == null || item.source().getScheme().equals("file")) {
        jars.add(new File(item == null ? entry : item.source().getPath()).toURI().toURL());
      }
    }
    return jars;
  }

  List<ContainerFile> stage(StagingFolder folder, Configuration configuration) throws IOException {
    List<ContainerFile> files = new ArrayList<>();
    for (Map.Entry<String, Item> item : items.entrySet()) {
      files.add(
          stage(
              item.getKey(),
              item.getValue().source(),
              item.getValue().type(),
              "file-" + files.size(),
              folder,
              configuration));
    }
    return files;
  }

  private static void zip(java.nio.file.Path folder, OutputStream target) throws IOException {
    try (ZipOutputStream zip = new ZipOutputStream(new BufferedOutputStream(target))) {
      for (Map.Entry<String, java.nio.file.Path> file :
          RuntimeBundle.filesBelow(folder, "").entrySet()) {
        zip.putNextEntry(new ZipEntry(file.getKey()));
        Files.copy(file.getValue(), zip);
      }
    }
  }

  /** Uploads one file, unless it is on the staging file system already. */
  static ContainerFile stage(
      String link,
      URI source,
      LocalResourceType type,
      String slot,
      StagingFolder folder,
      Configuration configuration)
      throws IOException {
    // The name keeps its ending, by which a node tells how to unpack it.
    String name = slot + "-" + nameOf(source).replaceAll("[^\\w.-]", "_");
    if (source.getScheme().equals("file")) {
      java.nio.file.Path local = java.nio.file.Path.of(source.getPath());
      if (Files.isDirectory(local)) {
        FileStatus zip = folder.write(name + ".zip", out -> zip(local, out));
        return ContainerFile.of(
            link, zip, LocalResourceType.ARCHIVE, LocalResourceVisibility.APPLICATION);
      }
      if (!Files.isReadable(local)) {
        throw new SubmissionException(local + " does not exist or cannot be read.");
      }
      return ContainerFile.of(
          link,
          folder.write(name, out -> Files.copy(local, out)),
          type,
          LocalResourceVisibility.APPLICATION);
    }
    FileSystem files = new Path(source).getFileSystem(configuration);
    FileStatus status = files.getFileStatus(new Path(source));
    if (folder.reaches(status.getPath().toUri())) {
      return ContainerFile.of(link, status, type, LocalResourceVisibility.PRIVATE);
    }
    try (InputStream in = files.open(status.getPath())) {
      return ContainerFile.of(
          link, folder.write(name, in::transferTo), type, LocalResourceVisibility.APPLICATION);
    }
  }
}
