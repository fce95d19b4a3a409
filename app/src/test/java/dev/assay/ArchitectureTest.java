package dev.assay;

import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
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
          .importPackages("dev.assay", "gg.jte.generated");

  /** A package may use its own layer and those that follow it. */
  private static final List<String> LAYERS =
      List.of(
          "cli",
          "studio model",
          "interactive",
          "suggest schedule project history",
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

  /**
   * The API, by package: the options, results and handles of {@link Assay}, what those are made of,
   * and their renderings. A type's nested types go with it.
   */
  private static final String PUBLIC_TYPES =
      """
      baseline: Band Judgement
      check: Acceptance CheckOptions Count Decision Money Reason Severity Verdict VerdictPage
      connector: ListedTable
      destination: ExportFormat RunStopped
      engine: Row Rows
      error: AssayException ErrorWording Names Place Remedy
      history: Comparison History SavedRuns Trend
      interactive: ExploredProfile ExploredVerdict Expressions Loaded ProjectFiles RecipeSample
      interactive: FileTrial Interactive RecipeCounts RowSet StepSummary
      profile: ColumnProfile Profile ProfileOptions ProfilePage
      profile.finding: Finding FindingKind
      profile.measure: Counted Summary
      project: BuildOptions BuildResult ColumnRef Node ProjectLineage ProjectStatus
      query: ResultTable TableList
      recipe: Preview RecipeCompiler$Target RunOptions RunResult StepAccount
      report: Block Document Figures Glyphs Json MarkdownRenderer Report TableColumn Text
      report: TextRenderer Tone
      schedule: Schedule Scheduler Schedules
      series: Gap GapFinder$Options GapReport GroupLabels Spans Volume$Result VolumeFault
      session: DryRun ParameterText Settings
      source: ReadOptions Reading SourceSpec
      sql.tree: Column Expr Schema
      sql.type: Type Values
      suggest: Asker$Request Filled LanguageModel Suggester$Options Suggestions
      suggest.step: Proposal ProposedStep Suggestion
      workspace: RunRecord SavedRun
      yaml: Cron YamlEdit YamlNode YamlText
      """;

  private static boolean isPublic(JavaClass type) {
    String name = type.getBaseComponentType().getName() + "$";
    return name.startsWith("dev.assay.Assay$")
        || PUBLIC_TYPES
            .lines()
            .map(line -> line.split(": "))
            .flatMap(line -> Stream.of(line[1].split(" ")).map(each -> line[0] + "." + each))
            .anyMatch(listed -> name.startsWith("dev.assay." + listed + "$"));
  }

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

  /** FirstRun is the launcher's installer, and runs before Assay can. */
  @Test
  void theCommandLineAndTheStudioUseOnlyThePublicTypes() {
    String[] own = {
      "dev.assay.cli..", "dev.assay.studio..", "dev.assay.model..", "gg.jte.generated.."
    };
    noClasses()
        .that()
        .resideInAnyPackage(own)
        .and()
        .doNotHaveSimpleName("FirstRun")
        .should()
        .dependOnClassesThat(
            resideInAPackage("dev.assay..")
                .and(not(resideInAnyPackage(own)))
                .and(not(describe("are public", ArchitectureTest::isPublic))))
        .orShould()
        .callMethod(Assay.class, "session")
        .check(CLASSES);
  }

  @Test
  void noNameMeansTwoClasses() {
    assertThat(
            CLASSES.stream()
                .filter(JavaClass::isTopLevelClass)
                .map(JavaClass::getSimpleName)
                .filter(name -> !name.equals("package-info")))
        .doesNotHaveDuplicates();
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
