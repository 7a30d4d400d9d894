package dev.clove.cli;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** The arrows between modules never point back. */
class ArchitectureTest {
  private static final Set<String> LIBRARY_BASE = Set.of("core", "formats");
  private static final Map<String, Set<String>> MAY_USE =
      Map.of(
          "compiler", Set.of(),
          "formats", Set.of(),
          "core", Set.of("compiler"),
          "stencil", LIBRARY_BASE,
          "imaging", LIBRARY_BASE,
          "fdfd", LIBRARY_BASE,
          "icd", LIBRARY_BASE,
          "bench", Set.of("compiler", "core", "formats", "stencil", "imaging", "fdfd", "icd"),
          "cli",
              Set.of("compiler", "core", "formats", "stencil", "imaging", "fdfd", "icd", "bench"));

  private static final JavaClasses CLOVE =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("dev.clove");

  /** A module's packages start with its name, except those of core. */
  private static String moduleOf(JavaClass type) {
    if (!type.getName().startsWith("dev.clove.")) {
      return "";
    }
    String first = (type.getPackageName() + "..").split("\\.", -1)[2];
    return MAY_USE.containsKey(first) ? first : "core";
  }

  private static DescribedPredicate<JavaClass> in(Set<String> modules) {
    return DescribedPredicate.describe("in " + modules, type -> modules.contains(moduleOf(type)));
  }

  @Test
  void eachModuleUsesOnlyThoseBelowIt() {
    assertThat(CLOVE.stream().map(ArchitectureTest::moduleOf))
        .contains("compiler", "formats", "core", "fdfd", "icd", "cli");
    MAY_USE.forEach(
        (module, below) ->
            classes()
                .that(in(Set.of(module)))
                .should()
                .onlyDependOnClassesThat(in(below).or(in(Set.of(module, ""))))
                .allowEmptyShould(true)
                .check(CLOVE));
  }

  @Test
  void sparkIsOnNoOtherModulesClassPath() {
    assertThat(System.getProperty("java.class.path")).doesNotContain("spark-core", "scala-library");
    noClasses()
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("dev.clove.spark..", "org.apache.spark..")
        .check(CLOVE);
  }

  @Test
  void theCompilerAndCoreNeedOnlyTheJdk() {
    classes()
        .that(in(Set.of("compiler", "core")))
        .should()
        .onlyDependOnClassesThat()
        .resideInAnyPackage(
            "dev.clove..", "java..", "jdk..", "com.sun.management", "org.jspecify..", "")
        .check(CLOVE);
  }

  @Test
  void theCommandLineAndTheLibrariesStandOnThePublicApi() {
    noClasses()
        .that(in(Set.of("cli", "stencil", "imaging", "fdfd", "icd")))
        .should()
        .dependOnClassesThat(
            in(Set.of("core"))
                .and(
                    JavaClass.Predicates.resideOutsideOfPackages("dev.clove", "dev.clove.testing")))
        .check(CLOVE);
  }
}
