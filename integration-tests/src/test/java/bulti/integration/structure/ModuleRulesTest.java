package bulti.integration.structure;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static org.assertj.core.api.Assertions.assertThat;

import bulti.core.settings.Catalogs;
import bulti.core.settings.Setting;
import bulti.integration.harness.Submit;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.Location;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.NullMarked;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Holds the packaged jars to the module table in docs/architecture.md. */
class ModuleRulesTest {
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
    layeredArchitecture()
        .consideringOnlyDependenciesInLayers()
        .layer("core")
        .definedBy("bulti.core..")
        .layer("io")
        .definedBy("bulti.io..")
        .layer("executor")
        .definedBy("bulti.executor..")
        .layer("driver")
        .definedBy("bulti.driver..")
        .layer("appmaster")
        .definedBy("bulti.appmaster..")
        .layer("submit")
        .definedBy("bulti.submit..")
        .layer("ui")
        .definedBy("bulti.ui..")
        .whereLayer("core")
        .mayNotAccessAnyLayer()
        .whereLayer("io")
        .mayOnlyAccessLayers("core")
        .whereLayer("executor")
        .mayOnlyAccessLayers("core", "io")
        .whereLayer("driver")
        .mayOnlyAccessLayers("core", "executor")
        .whereLayer("appmaster")
        .mayOnlyAccessLayers("core", "driver")
        .whereLayer("submit")
        .mayOnlyAccessLayers("core", "driver", "appmaster")
        .whereLayer("ui")
        .mayOnlyAccessLayers("core", "io", "driver")
        .check(product);
  }

  @Test
  void theApiReachesExecutorsOnlyThroughTheDriver() {
    noClasses()
        .that()
        .resideInAnyPackage("org.apache.spark..", "bulti.api..")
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
            "org.apache.spark..", "bulti.api..", "bulti.shell..", "bulti.submit", "bulti.training")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("org.apache.spark..")
        .check(product);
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
    assertThat(product.stream().map(JavaClass::getPackage).distinct())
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
        .hasSameElementsAs(Catalogs.NAMES);
  }

  @Test
  void neitherSparkNorAServerNorATestLibraryIsShipped() throws IOException {
    assertThat(jars())
        .map(jar -> jar.getFileName().toString())
        .noneMatch(name -> name.matches("(spark-|junit|mockito|jetty|.*-server-|.*minicluster).*"));
  }

  private static JavaClass outermost(JavaClass type) {
    return type.getEnclosingClass().map(ModuleRulesTest::outermost).orElse(type);
  }

  private static List<Path> jars() throws IOException {
    try (Stream<Path> jars = Files.list(Submit.HOME.resolve("jars"))) {
      return jars.toList();
    }
  }
}
