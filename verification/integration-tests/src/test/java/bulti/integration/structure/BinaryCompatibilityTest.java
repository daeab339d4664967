package bulti.integration.structure;

import static org.assertj.core.api.Assertions.assertThat;

import bulti.integration.harness.RealSpark;
import bulti.integration.harness.Submit;
import java.io.IOException;
import java.lang.reflect.Modifier;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.tree.ClassNode;

/** What Bulti has of Spark's classes links as Spark's does, for callers and for subclasses. */
class BinaryCompatibilityTest {
  private static Jars spark;
  private static Jars bulti;
  private static List<String> shared;

  private final List<String> faults = new ArrayList<>();

  @BeforeAll
  static void readJars() throws IOException {
    spark = Jars.read(RealSpark.JARS, "spark-*.jar");
    bulti = Jars.read(Submit.HOME.resolve("jars"), "bulti-*.jar");
    shared =
        bulti.classes.keySet().stream()
            .filter(name -> spark.classes.containsKey(name) && !name.matches(".*\\$\\d+"))
            .filter(name -> Modifier.isPublic(spark.access(name)))
            .toList();
    assertThat(shared).contains("org/apache/spark/broadcast/Broadcast");
  }

  @Test
  void aCompiledCallerReachesEveryMember() {
    for (String name : shared) {
      int theirClass = spark.access(name);
      int ourClass = bulti.access(name);
      forbid(!Modifier.isPublic(ourClass), name, "is not public");
      forbid(differ(theirClass, ourClass, Modifier.INTERFACE), name, "is another kind of type");
      forbid(adds(theirClass, ourClass, Modifier.ABSTRACT), name, "is abstract");
      Map<String, Integer> theirMembers = spark.members(name);
      bulti
          .members(name)
          .forEach(
              (member, ours) -> {
                int theirs = theirMembers.getOrDefault(member, Modifier.PRIVATE);
                if (visibility(theirs) > 0) {
                  String where = name + "." + member;
                  forbid(visibility(ours) < visibility(theirs), where, "is less visible");
                  forbid(differ(theirs, ours, Modifier.STATIC), where, "differs in being static");
                }
              });
    }
    assertThat(faults).isEmpty();
  }

  @Test
  void aCompiledSubclassLoadsAndLacksNoMethod() {
    for (String name : shared) {
      if (!canBeExtended(name)) {
        continue;
      }
      forbid(Modifier.isFinal(bulti.access(name)), name, "is final");
      Map<String, Integer> theirMembers = spark.members(name);
      bulti
          .members(name)
          .forEach(
              (member, ours) -> {
                int theirs = theirMembers.getOrDefault(member, Modifier.PRIVATE);
                String where = name + "." + member;
                forbid(adds(theirs, ours, Modifier.ABSTRACT), where, "is abstract");
                forbid(
                    visibility(theirs) > 0 && adds(theirs, ours, Modifier.FINAL),
                    where,
                    "is final");
              });
    }
    assertThat(faults).isEmpty();
  }

  /** Whether Spark allows a subclass, and Bulti has a constructor that one could call. */
  private static boolean canBeExtended(String name) {
    Map<String, Integer> ours = bulti.members(name);
    return Modifier.isInterface(spark.access(name))
        || (!Modifier.isFinal(spark.access(name))
            && spark.members(name).entrySet().stream()
                .anyMatch(
                    member ->
                        member.getKey().startsWith("<init>")
                            && visibility(member.getValue()) > 0
                            && ours.containsKey(member.getKey())));
  }

  private void forbid(boolean found, String where, String what) {
    if (found) {
      faults.add(where + " " + what);
    }
  }

  private static boolean differ(int theirs, int ours, int flag) {
    return (theirs & flag) != (ours & flag);
  }

  private static boolean adds(int theirs, int ours, int flag) {
    return (ours & ~theirs & flag) != 0;
  }

  /** To code in another package. */
  private static int visibility(int access) {
    return Modifier.isPublic(access) ? 2 : Modifier.isProtected(access) ? 1 : 0;
  }

  /** The class files of {@code org.apache.spark} in some jars, none of which is loaded. */
  private record Jars(Map<String, byte[]> classes) {
    static Jars read(Path folder, String glob) throws IOException {
      Map<String, byte[]> classes = new TreeMap<>();
      try (DirectoryStream<Path> jars = Files.newDirectoryStream(folder, glob)) {
        for (Path jar : jars) {
          try (ZipFile zip = new ZipFile(jar.toFile())) {
            for (ZipEntry entry : zip.stream().toList()) {
              String file = entry.getName();
              if (file.startsWith("org/apache/spark/") && file.endsWith(".class")) {
                classes.put(file.replace(".class", ""), zip.getInputStream(entry).readAllBytes());
              }
            }
          }
        }
      }
      return new Jars(classes);
    }

    int access(String name) {
      return new ClassReader(classes.get(name)).getAccess();
    }

    /** The flags of each member by its name and descriptor, with those that it inherits. */
    Map<String, Integer> members(String name) {
      Map<String, Integer> members = new HashMap<>();
      if (!classes.containsKey(name)) {
        return members;
      }
      ClassNode type = new ClassNode();
      new ClassReader(classes.get(name)).accept(type, ClassReader.SKIP_CODE);
      type.interfaces.forEach(parent -> members.putAll(members(parent)));
      members.putAll(members(type.superName));
      members.keySet().removeIf(member -> member.startsWith("<init>"));
      type.fields.forEach(field -> members.put(field.name + ":" + field.desc, field.access));
      type.methods.forEach(method -> members.put(method.name + method.desc, method.access));
      members.remove("<clinit>()V");
      return members;
    }
  }
}
