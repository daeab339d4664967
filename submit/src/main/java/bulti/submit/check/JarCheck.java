package bulti.submit.check;

import bulti.core.loading.BootJars;
import bulti.core.loading.UserClassLoader;
import bulti.core.module.MissingFeatures;
import bulti.core.module.MissingFeatures.Lack;
import bulti.submit.check.ClassFiles.Origin;
import bulti.submit.check.ClassFiles.Shape;
import bulti.submit.check.ClassUses.Member;
import bulti.submit.options.SubmitException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;

/**
 * Follows an application's classes, from one to those that it names, and finds what they would miss
 * on Bulti. It loads none of them.
 */
public final class JarCheck {
  private static final Pattern CLASS_NAME = Pattern.compile("[\\w$]+(\\.[\\w$]+)*+");
  private static final int LONGEST_NAME = 300;
  private static final Lack OTHER_VERSION =
      new Lack(
          "another version of a library than Bulti's",
          "bundle the version that the program was built for, or add it with --jars");

  private final ClassFiles files;
  private final MissingNames findings = new MissingNames();
  private final Set<String> reached = new HashSet<>();
  private final Deque<String> unread = new ArrayDeque<>();

  private JarCheck(ClassFiles files) {
    this.files = files;
  }

  /**
   * Checks the application with this class path, whose first jar is its own.
   *
   * @param mainClass null to start from every class of the first jar
   * @param settings values that may name classes, such as a Kryo registrator
   */
  public static MissingNames run(
      List<Path> classPath, @Nullable String mainClass, Collection<String> settings)
      throws IOException {
    try (UserClassLoader loader = UserClassLoader.of(classPath)) {
      JarCheck check = new JarCheck(new ClassFiles(loader));
      if (mainClass == null) {
        classesIn(classPath.get(0)).forEach(check::reach);
      } else if (check.reach(mainClass.replace('.', '/')) == null) {
        throw new SubmitException(
            "The class " + mainClass + " is in none of the application's jars.",
            SubmitException.CLASS_NOT_FOUND);
      }
      settings.stream().flatMap(Pattern.compile("\\s*,\\s*")::splitAsStream).forEach(check::guess);
      while (!check.unread.isEmpty()) {
        check.read(check.unread.pop());
      }
      return check.findings;
    }
  }

  /** Without a bundled Scala, Hadoop or Spark, of which only what the program reaches matters. */
  private static List<String> classesIn(Path jar) throws IOException {
    List<String> names = entriesOf(jar);
    String bundled =
        names.contains("org/apache/spark/SparkContext.class") ? "(hadoop|spark)" : "hadoop";
    return names.stream()
        .filter(name -> name.endsWith(".class") && !name.endsWith("module-info.class"))
        .filter(name -> !name.matches("(META-INF|scala|org/apache/" + bundled + ")/.*"))
        .map(name -> name.replaceAll("^" + BootJars.CLASSES + "|\\.class$", ""))
        .toList();
  }

  private static List<String> entriesOf(Path jar) throws IOException {
    if (Files.isDirectory(jar)) {
      try (Stream<Path> files = Files.walk(jar)) {
        return files.map(file -> jar.relativize(file).toString()).toList();
      }
    }
    try (ZipFile zip = new ZipFile(jar.toFile())) {
      return zip.stream().map(ZipEntry::getName).toList();
    }
  }

  private @Nullable Shape reach(String name) {
    Shape shape = files.shapeOf(name);
    if (shape != null && shape.origin() == Origin.APPLICATION && reached.add(name)) {
      unread.push(name);
    }
    return shape;
  }

  /** A missing class of this name is no finding: the program may only be probing for it. */
  private void guess(String text) {
    if (text.length() <= LONGEST_NAME && CLASS_NAME.matcher(text).matches()) {
      reach(text.replace('.', '/'));
    }
  }

  private void read(String name) {
    String user = dotted(name);
    ClassUses uses = files.usesOf(name);
    for (String used : uses.classes) {
      Lack lack = reach(used) == null ? MissingFeatures.ofClass(dotted(used)) : null;
      if (lack != null) {
        findings.add(lack, dotted(used), user);
      }
    }
    for (Member member : uses.members) {
      Lack lack = lackOf(member);
      if (lack != null) {
        findings.add(lack, describe(member), user);
      }
    }
    uses.strings.forEach(this::guess);
  }

  private @Nullable Lack lackOf(Member member) {
    Shape owner = files.shapeOf(member.owner());
    // A missing class is a finding of its own.
    Map<String, Shape> ancestry =
        owner == null || owner.origin() == Origin.JDK ? null : files.ancestryOf(member.owner());
    if (owner == null || ancestry == null) {
      return null;
    }
    boolean isConstructor = member.name().equals("<init>");
    Map<String, Shape> searched = isConstructor ? Map.of(member.owner(), owner) : ancestry;
    if (searched.values().stream().anyMatch(shape -> shape.declares(member))) {
      return null;
    }
    Lack lack = null;
    for (Map.Entry<String, Shape> type : searched.entrySet()) {
      if (lack == null && type.getValue().origin() == Origin.BULTI) {
        lack = MissingFeatures.ofMethod(dotted(type.getKey()), member.name());
      }
    }
    return lack == null && owner.origin() == Origin.BULTI ? OTHER_VERSION : lack;
  }

  private static String describe(Member member) {
    String name = dotted(member.owner()) + "." + member.name();
    if (!member.descriptor().startsWith("(")) {
      return name;
    }
    return Stream.of(Type.getArgumentTypes(member.descriptor()))
        .map(type -> type.getClassName().substring(type.getClassName().lastIndexOf('.') + 1))
        .collect(Collectors.joining(", ", name + "(", ")"));
  }

  private static String dotted(String name) {
    return name.replace('/', '.');
  }
}
