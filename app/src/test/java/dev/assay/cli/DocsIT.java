package dev.assay.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.networknt.schema.InputFormat;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.assay.profile.finding.FindingKind;
import dev.assay.recipe.Recipe;
import dev.assay.recipe.step.Step;
import dev.assay.report.Json;
import dev.assay.sql.function.Functions;
import dev.assay.testing.Fixtures;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import picocli.CommandLine;

/** The manual says what the program does. */
@DisabledOnOs(OS.WINDOWS)
class DocsIT {
  private static final Path ROOT = Installed.CHECKOUT;
  private static final Pattern BLOCK = Pattern.compile("(?ms)^```(\\w+)\n(.*?)^```");
  private static final Pattern COMMAND = Pattern.compile("(?m)^\\$ (.*)\n((?:(?!\\$ ).*\n)*)");
  private static final CommandLine PARSER =
      Main.commandLine(
          new Terminal(
              InputStream.nullInputStream(),
              OutputStream.nullOutputStream(),
              System.err,
              ROOT,
              Map.of(),
              100,
              false,
              false));

  static Stream<String> pages() {
    return Stream.concat(
        Stream.of("README.md"),
        Stream.of(ROOT.resolve("docs").toFile().list())
            .filter(name -> name.endsWith(".md"))
            .sorted()
            .map(name -> "docs/" + name));
  }

  private static String read(String file) {
    try {
      return Files.readString(ROOT.resolve(file));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /**
   * A console block is run, a YAML block is saved under the name in its first line, and an sh block
   * is only parsed.
   */
  @ParameterizedTest
  @MethodSource("pages")
  void examplesRunAndLinksLead(String page, @TempDir Path folder) {
    Stream.of(
            "payments.csv",
            "examples/payments.csv",
            "examples/payments.checks.yaml",
            "examples/payments.recipe.yaml")
        .forEach(
            name ->
                Fixtures.write(
                    folder.resolve(name), read("examples/" + Path.of(name).getFileName())));
    for (MatchResult block : BLOCK.matcher(read(page)).results().toList()) {
      String text = block.group(2);
      switch (block.group(1)) {
        case "console" ->
            COMMAND
                .matcher(text)
                .results()
                .forEach(command -> run(folder, command.group(1), command.group(2)));
        case "yaml" -> checkYaml(folder, text);
        case "sh" ->
            text.lines()
                .filter(line -> line.startsWith("assay "))
                .forEach(
                    line ->
                        PARSER.parseArgs(
                            Pattern.compile("\"[^\"]*\"|'[^']*'|\\S+")
                                .matcher(line)
                                .results()
                                .skip(1)
                                .map(MatchResult::group)
                                .toArray(String[]::new)));
        default -> assertThat(block.group(1)).isEqualTo("java");
      }
    }
    Pattern.compile("]\\(([^)#:]+)[)#]")
        .matcher(read(page))
        .results()
        .forEach(link -> assertThat(ROOT.resolve(page).resolveSibling(link.group(1))).exists());
  }

  /** A block with no name is a part of a recipe or of a checks file. */
  private static void checkYaml(Path folder, String text) {
    if (text.startsWith("# ")) {
      String name = text.substring(2, text.indexOf('\n'));
      assertThat(schemaErrors(name, text)).isEmpty();
      Fixtures.write(folder.resolve(name), text);
    } else {
      String name = text.startsWith("rules:") ? "part.checks.yaml" : "part.recipe.yaml";
      assertThat(schemaErrors(name, "assay: 1\nsource: payments.csv\n" + text)).isEmpty();
    }
  }

  private static void run(Path folder, String command, String shown) {
    Shell shell = Installed.sh(folder, command.replace("./assay", "assay"));
    assertThat(shell.status())
        .as(shell.out())
        .isLessThanOrEqualTo(command.contains("assay check") ? 1 : 0);
    for (String passage : shown.split("…")) {
      if (!passage.isBlank()) {
        assertThat(shell.out()).containsIgnoringWhitespaces(passage);
      }
    }
  }

  private static List<?> schemaErrors(String name, String yaml) {
    return SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_7)
        .getSchema(read("schemas/" + name.split("\\.")[1] + ".schema.json"))
        .validate(yaml, InputFormat.YAML);
  }

  @Test
  void theSchemasTakeTheExamplesAndRefuseAWrongKey() {
    for (String name : List.of("payments.checks.yaml", "payments.recipe.yaml")) {
      assertThat(schemaErrors(name, read("examples/" + name))).isEmpty();
      assertThat(schemaErrors(name, read("examples/" + name).replace("sum:", "total:")))
          .isNotEmpty();
    }
    Json recipe = Json.parse(read("schemas/recipe.schema.json"));
    assertThat(recipe.get("properties").fields()).containsOnlyKeys(Recipe.KEYS);
    assertThat(recipe.get("definitions").get("step").get("properties").fields().keySet())
        .containsAll(Step.verbs());
  }

  @Test
  void everyOptionVerbAndFindingIsDescribed() {
    String manual = pages().map(DocsIT::read).collect(joining());
    assertThat(manual)
        .contains(options(PARSER).filter(name -> !name.matches("-h|-V|--help|--version")).toList());
    assertThat(read("docs/recipes.md"))
        .contains(Step.verbs().stream().map(verb -> "`" + verb + "`").toList());
    assertThat(read("docs/profiles.md"))
        .contains(Stream.of(FindingKind.values()).map(kind -> "`" + kind + "`").toList());
  }

  private static Stream<String> options(CommandLine command) {
    return Stream.concat(
        command.getCommandSpec().optionsMap().keySet().stream(),
        command.getSubcommands().values().stream().flatMap(DocsIT::options));
  }

  @Test
  void theListOfFunctionsIsThatOfTheCode() {
    StringBuilder page =
        new StringBuilder(
            "# Functions\n\nGenerated from the function table. [GoogleSQL](sql.md) lists what is refused, and what differs.\n\n| Family | Functions |\n|---|---|\n");
    Functions.families()
        .forEach(
            (family, names) ->
                page.append(
                    names.stream()
                        .sorted()
                        .collect(joining("`, `", "| " + family + " | `", "` |\n"))));
    if (Boolean.getBoolean("docs.update")) {
      Fixtures.write(ROOT.resolve("docs/functions.md"), page.toString());
    }
    assertThat(read("docs/functions.md")).isEqualTo(page.toString());
  }
}
