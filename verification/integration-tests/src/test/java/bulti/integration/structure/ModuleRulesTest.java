package bulti.integration.structure;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import bulti.core.settings.Setting;
import bulti.core.settings.SettingsCatalog;
import bulti.integration.harness.Submit;
import com.tngtech.archunit.core.domain.Dependency;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.Location;
import com.tngtech.archunit.library.dependencies.SliceAssignment;
import com.tngtech.archunit.library.dependencies.SliceIdentifier;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.NullMarked;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Holds the packaged jars to the module table in docs/architecture.md. */
class ModuleRulesTest {
  /** What each module uses. It may also use whatever those use. */
  private static final Map<String, List<String>> TABLE =
      Map.ofEntries(
          Map.entry("plan", List.of()),
          Map.entry("codec", List.of("plan")),
          Map.entry("runtime", List.of("plan")),
          Map.entry("rpc", List.of("codec", "runtime")),
          Map.entry("hdfs-io", List.of("codec", "runtime")),
          Map.entry("executor", List.of("hdfs-io", "rpc")),
          Map.entry("driver", List.of("executor")),
          Map.entry("operators", List.of("driver", "hdfs-io")),
          Map.entry("api", List.of("operators", "driver")),
          Map.entry("sql", List.of("api")),
          Map.entry("python", List.of("sql")),
          Map.entry("ui", List.of("driver")),
          Map.entry("appmaster", List.of("driver")),
          Map.entry("submit", List.of("appmaster")),
          Map.entry("shell", List.of("sql", "submit")),
          Map.entry("dist", List.of("shell", "python", "ui")));

  private static JavaClasses product;

  @BeforeAll
  static void readTheJars() throws IOException {
    product =
        new ClassFileImporter()
            .importLocations(
                jars().stream()
                    .filter(jar -> jar.getFileName().toString().startsWith("bulti-"))
                    .map(jar -> Location.of(jar.toUri()))
                    .toList());
  }

  @Test
  void modulesUseOnlyThoseBeneathThem() {
    List<String> faults = new ArrayList<>();
    for (JavaClass type : product) {
      Set<String> allowed = beneath(moduleOf(type));
      for (Dependency use : type.getDirectDependenciesFromSelf()) {
        JavaClass used = use.getTargetClass();
        if (product.contain(used.getName()) && !allowed.contains(moduleOf(used))) {
          faults.add(use.getDescription());
        }
      }
    }
    assertThat(faults).isEmpty();
  }

  @Test
  void noModuleNamesAHigherOneInAString() throws IOException {
    Map<String, String> modules = new HashMap<>();
    product.stream()
        .filter(type -> type.getName().startsWith("bulti."))
        .forEach(type -> modules.put(type.getPackageName(), moduleOf(type)));
    List<String> faults = new ArrayList<>();
    for (JavaClass type : product) {
      Set<String> allowed = beneath(moduleOf(type));
      for (String text : stringsOf(type)) {
        modules.forEach(
            (name, module) -> {
              if (!allowed.contains(module)
                  && text.replace('/', '.')
                      .matches("(?s)(.*[^\\w.])?" + Pattern.quote(name) + "\\..*")) {
                faults.add(type.getName() + ": " + text);
              }
            });
      }
    }
    assertThat(faults).isEmpty();
  }

  /** Spark's classes name each other across packages, and so count as one with their helpers. */
  @Test
  void packagesFormNoCycles() {
    slices()
        .assignedFrom(
            new SliceAssignment() {
              @Override
              public SliceIdentifier getIdentifierOf(JavaClass type) {
                if (!product.contain(type.getName())) {
                  return SliceIdentifier.ignore();
                }
                String name = type.getPackageName();
                String module = moduleOf(type);
                String helpers = module.equals("sql") ? "bulti.api.sql" : "bulti." + module;
                return SliceIdentifier.of(name.startsWith("org.apache.spark") ? helpers : name);
              }

              @Override
              public String getDescription() {
                return "packages";
              }
            })
        .should()
        .beFreeOfCycles()
        .check(product);
  }

  /** Spark's names are given, and some are the natural ones for the engine's counterparts too. */
  @Test
  void noTwoClassesHaveOneName() {
    assertThat(
            product.stream()
                .filter(JavaClass::isTopLevelClass)
                .filter(type -> !type.getPackageName().startsWith("org.apache.spark"))
                .map(JavaClass::getSimpleName))
        .filteredOn(name -> !name.equals("package-info") && !name.isEmpty())
        .doesNotHaveDuplicates();
  }

  @Test
  void coreKnowsNoHadoop() {
    noClasses()
        .that()
        .resideInAPackage("bulti.core..")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("org.apache.hadoop..")
        .check(product);
  }

  @Test
  void theApiReachesExecutorsOnlyThroughTheDriver() {
    noClasses()
        .that()
        .resideInAnyPackage("org.apache.spark..", "bulti.api..", "bulti.operators..")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("bulti.executor..")
        .check(product);
  }

  @Test
  void theEngineNeverNamesSpark() {
    noClasses()
        .that()
        .resideOutsideOfPackages(
            "org.apache.spark..",
            "bulti.api..",
            "bulti.shell..",
            "bulti.python..",
            "bulti.submit",
            "bulti.training")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("org.apache.spark..")
        .check(product);
  }

  @Test
  void onlyTheApplicationMasterAndSubmitKnowYarn() {
    noClasses()
        .that()
        .resideOutsideOfPackages("bulti.appmaster..", "bulti.submit..")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("org.apache.hadoop.yarn..")
        .check(product);
  }

  @Test
  void onlyAProcessEntryPointEndsTheJvm() {
    List<JavaClass> exiting =
        product.stream()
            .filter(
                type ->
                    type.getAccessesFromSelf().stream()
                        .map(access -> access.getTarget().getFullName())
                        .anyMatch(name -> name.matches("java.lang.(System|Runtime).(exit|halt).*")))
            .toList();
    assertThat(exiting)
        .isNotEmpty()
        .allSatisfy(
            type ->
                assertThat(outermost(type).tryGetMethod("main", String[].class))
                    .as(type.getName())
                    .isPresent());
  }

  @Test
  void packagesAreNamedForWhatTheyHold() {
    classes()
        .that()
        .resideInAPackage("bulti..")
        .should()
        .resideOutsideOfPackages("..util..", "..common..", "..impl..")
        .check(product);
  }

  @Test
  void everyPackageDeclaresItsNullness() {
    assertThat(
            product.stream()
                .filter(type -> type.getSourceCodeLocation().getSourceFileName().endsWith(".java"))
                .map(JavaClass::getPackage)
                .distinct())
        .filteredOn(found -> !found.isAnnotatedWith(NullMarked.class))
        .isEmpty();
  }

  @Test
  void everyCatalogOfSettingsIsListed() {
    assertThat(
            product.stream()
                .flatMap(type -> type.getFields().stream())
                .filter(field -> field.getRawType().isEquivalentTo(Setting.class))
                .filter(field -> field.getModifiers().contains(JavaModifier.STATIC))
                .map(field -> field.getOwner().getName()))
        .hasSameElementsAs(
            StreamSupport.stream(SettingsCatalog.all().spliterator(), false)
                .map(catalog -> catalog.getClass().getName())
                .toList());
  }

  @Test
  void neitherSparkNorAServerNorATestLibraryIsShipped() throws IOException {
    assertThat(jars())
        .map(jar -> jar.getFileName().toString())
        .noneMatch(name -> name.matches("(spark-|junit|mockito|jetty|.*-server-|.*minicluster).*"));
  }

  private static String moduleOf(JavaClass type) {
    return type.getSource()
        .orElseThrow()
        .getUri()
        .toString()
        .replaceFirst(".*/bulti-([a-z-]+)-\\d[^/]*\\.jar!.*", "$1");
  }

  /** The module itself, too. */
  private static Set<String> beneath(String module) {
    Set<String> all = new HashSet<>(Set.of(module));
    TABLE.get(module).forEach(used -> all.addAll(beneath(used)));
    return all;
  }

  private static List<String> stringsOf(JavaClass type) throws IOException {
    ClassNode code = new ClassNode();
    try (InputStream in = type.getSource().orElseThrow().getUri().toURL().openStream()) {
      new ClassReader(in).accept(code, 0);
    }
    List<String> strings = new ArrayList<>();
    for (MethodNode method : code.methods) {
      for (AbstractInsnNode step : method.instructions) {
        if (step instanceof LdcInsnNode load && load.cst instanceof String text) {
          strings.add(text);
        }
      }
    }
    return strings;
  }

  private static JavaClass outermost(JavaClass type) {
    return type.getEnclosingClass().map(ModuleRulesTest::outermost).orElse(type);
  }

  private static List<Path> jars() throws IOException {
    try (Stream<Path> jars = Files.list(Submit.HOME.resolve("jars"))) {
      return jars.filter(Files::isRegularFile).toList();
    }
  }
}
