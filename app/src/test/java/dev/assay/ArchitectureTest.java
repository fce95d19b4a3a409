package dev.assay;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The arrows of docs/architecture.md point one way. */
class ArchitectureTest {
  private static final JavaClasses CLASSES =
      new ClassFileImporter()
          .withImportOption(
              place ->
                  !place.matches(Pattern.compile(".*(-tests\\.jar|/test-classes/|/reference/).*")))
          .importPackages("dev.assay");

  /** A package may use its own layer and those that follow it. */
  private static final List<String> LAYERS =
      List.of(
          "cli",
          "studio model",
          "suggest schedule history",
          "recipe",
          "check",
          "profile query",
          "destination",
          "alert",
          "series yaml",
          "job",
          "privacy",
          "connector bigquery stores",
          "session",
          "source workspace",
          "spelling baseline",
          "engine",
          "sql report",
          "error");

  private static String[] packages(List<String> layers) {
    return layers.stream()
        .flatMap(layer -> Stream.of(layer.split(" ")))
        .map(name -> "dev.assay." + name + "..")
        .toArray(String[]::new);
  }

  @Test
  void noLayerUsesOneAboveIt() {
    for (int i = 1; i < LAYERS.size(); i++) {
      noClasses()
          .that()
          .resideInAnyPackage(packages(LAYERS.subList(i, i + 1)))
          .should()
          .dependOnClassesThat()
          .resideInAnyPackage(packages(LAYERS.subList(0, i)))
          .check(CLASSES);
    }
  }

  @Test
  void packagesHaveNoCycles() {
    slices().matching("dev.assay.(*)..").should().beFreeOfCycles().check(CLASSES);
  }

  @Test
  void eachHeavyLibraryHasOneHome() {
    Map.of(
            "com.google.cloud..",
            "bigquery",
            "software.amazon..",
            "stores",
            "io.javalin..",
            "studio",
            "dev.langchain4j..",
            "model",
            "jakarta.mail..",
            "alert",
            "org.duckdb..",
            "engine.duckdb",
            "org.sqlite..",
            "workspace connector.database",
            "org.postgresql..",
            "connector.database",
            "org.mariadb..",
            "connector.database")
        .forEach(
            (library, home) ->
                noClasses()
                    .that()
                    .resideOutsideOfPackages(packages(List.of(home)))
                    .should()
                    .dependOnClassesThat()
                    .resideInAPackage(library)
                    .check(CLASSES));
  }
}
