package bulti.submit.yarn;

import bulti.appmaster.launch.LaunchPlan;
import java.io.BufferedOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.CRC32C;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;

/**
 * Bulti's jars as one archive, which a node fetches in one step and keeps for later applications.
 *
 * @param files the content, by name in the archive
 * @param classPath the jars and folders among them, in order
 */
record RuntimeBundle(Map<String, Path> files, List<String> classPath) {
  /**
   * The installation's jars but for the shell's compiler, or the whole class path of a JVM that no
   * script of Bulti's started.
   */
  static RuntimeBundle ofThisJvm() throws IOException {
    String installed = System.getProperty("bulti.jars");
    List<Path> entries = new ArrayList<>();
    for (String entry : System.getProperty("java.class.path").split(File.pathSeparator)) {
      Path path = Path.of(entry).toAbsolutePath().normalize();
      if (installed == null
          ? isCode(path)
          : Path.of(installed).toAbsolutePath().normalize().equals(path.getParent())) {
        entries.add(path);
      }
    }
    return of(entries);
  }

  /** A folder of configuration files, or the working folder, is not to be uploaded whole. */
  private static boolean isCode(Path entry) throws IOException {
    if (!Files.isDirectory(entry)) {
      return Files.isRegularFile(entry);
    }
    try (Stream<Path> files = Files.walk(entry)) {
      return files.anyMatch(file -> file.toString().endsWith(".class"));
    }
  }

  static RuntimeBundle of(List<Path> entries) throws IOException {
    Map<String, Path> files = new LinkedHashMap<>();
    List<String> classPath = new ArrayList<>();
    for (Path entry : entries) {
      String name = String.valueOf(entry.getFileName());
      if (classPath.contains(name)) {
        name = classPath.size() + "-" + name;
      }
      classPath.add(name);
      files.putAll(Files.isDirectory(entry) ? filesBelow(entry, name + "/") : Map.of(name, entry));
    }
    return new RuntimeBundle(files, classPath);
  }

  static Map<String, Path> filesBelow(Path folder, String prefix) throws IOException {
    Map<String, Path> files = new TreeMap<>();
    try (Stream<Path> all = Files.walk(folder, FileVisitOption.FOLLOW_LINKS)) {
      all.filter(Files::isRegularFile)
          .forEach(file -> files.put(prefix + folder.relativize(file), file));
    }
    return files;
  }

  /**
   * A name that only this content has. CRC-32C reads the jars several times as fast as a digest.
   */
  String name() throws IOException {
    MessageDigest digest;
    try {
      digest = MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException(e);
    }
    // The class data that goes with the jars is this JVM's.
    digest.update(System.getProperty("java.vm.version").getBytes(StandardCharsets.UTF_8));
    ByteBuffer buffer = ByteBuffer.allocateDirect(1 << 20);
    for (Map.Entry<String, Path> file : files.entrySet()) {
      CRC32C checksum = new CRC32C();
      try (FileChannel in = FileChannel.open(file.getValue())) {
        while (in.read(buffer.clear()) >= 0) {
          checksum.update(buffer.flip());
        }
        digest.update(
            (file.getKey() + " " + in.size() + " " + checksum.getValue() + "\n")
                .getBytes(StandardCharsets.UTF_8));
      }
    }
    return "runtime-" + HexFormat.of().formatHex(digest.digest(), 0, 12) + ".tar";
  }

  String classPathInContainer() {
    return classPath.stream()
        .map(name -> LaunchPlan.RUNTIME + "/" + name)
        .collect(Collectors.joining(":"));
  }

  /** Writes a tar file, from which the jars come out with the times that the class data expects. */
  void pack(OutputStream target) throws IOException {
    Map<String, Path> all = new LinkedHashMap<>(files);
    ContainerClassData.of(this)
        .ifPresent(archive -> all.put(LaunchPlan.RUNTIME_CLASS_DATA, archive));
    try (TarArchiveOutputStream tar =
        new TarArchiveOutputStream(new BufferedOutputStream(target, 1 << 16), "UTF-8")) {
      tar.setLongFileMode(TarArchiveOutputStream.LONGFILE_POSIX);
      for (Map.Entry<String, Path> file : all.entrySet()) {
        TarArchiveEntry entry = new TarArchiveEntry(file.getKey());
        entry.setSize(Files.size(file.getValue()));
        entry.setModTime(Files.getLastModifiedTime(file.getValue()));
        tar.putArchiveEntry(entry);
        Files.copy(file.getValue(), tar);
        tar.closeArchiveEntry();
      }
      byte[] list = classPathInContainer().getBytes(StandardCharsets.UTF_8);
      TarArchiveEntry entry = new TarArchiveEntry(LaunchPlan.RUNTIME_CLASS_PATH);
      entry.setSize(list.length);
      tar.putArchiveEntry(entry);
      tar.write(list);
      tar.closeArchiveEntry();
    }
  }
}
