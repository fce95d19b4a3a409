package dev.assay.recipe.importing;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.assay.error.AssayException;
import dev.assay.error.Place;
import dev.assay.sql.Sql;
import dev.assay.yaml.YamlFile;
import dev.assay.yaml.YamlNode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Works out the {@code ${…}} of a SQLX body, as far as that takes no JavaScript. */
final class SqlxTemplates {
  /** What Dataform itself makes of {@code ${EXPECT}}. */
  static final String VALIDATION = "/* @@VALIDATION */";

  private static final String TEMPLATE = "\\$\\{((?:" + SqlText.QUOTED + "|\\{[^{}]*+}|[^{}])*+)}";
  private static final Pattern IN_BODY =
      Pattern.compile(TEMPLATE + "|(" + SqlText.COMMENT + ")|" + SqlText.QUOTED, Pattern.DOTALL);
  private static final Pattern IN_QUOTES = Pattern.compile(TEMPLATE, Pattern.DOTALL);
  private static final Pattern CALL = Pattern.compile("(?s)(?:ctx\\.)?(\\w+)\\s*\\((.*)\\)");
  private static final Pattern DEFAULT_TABLE =
      Pattern.compile("\"`\" \\+ dataform\\.projectConfig\\.defaultSchema \\+ \"\\.(\\w+)`\"");
  private static final JsonMapper JAVASCRIPT =
      JsonMapper.builder()
          .enable(
              JsonReadFeature.ALLOW_UNQUOTED_FIELD_NAMES,
              JsonReadFeature.ALLOW_SINGLE_QUOTES,
              JsonReadFeature.ALLOW_JAVA_COMMENTS,
              JsonReadFeature.ALLOW_TRAILING_COMMA)
          .build();

  private final Path file;
  private final String self;

  SqlxTemplates(Path file, String self) {
    this.file = file;
    this.self = self;
  }

  /** A JavaScript value of plain data, and the number of characters that it takes. */
  record Value(YamlNode node, int length) {}

  static Value valueAtStart(String text, Place place) {
    try (JsonParser parser = JAVASCRIPT.createParser(text)) {
      String json = JAVASCRIPT.readTree(parser).toString();
      return new Value(
          YamlFile.parse("\n".repeat(place.line() - 1) + json, Path.of(place.file())),
          (int) parser.currentLocation().getCharOffset());
    } catch (IOException e) {
      throw new AssayException(
          place,
          "Only plain values can be imported here, and no JavaScript. Write the values out.",
          e);
    }
  }

  String expand(String body) {
    return IN_BODY
        .matcher(body)
        .replaceAll(
            found -> {
              int line = 1 + (int) body.chars().limit(found.start()).filter(c -> c == '\n').count();
              Place place = new Place(file.toString(), line, 0);
              return Matcher.quoteReplacement(
                  found.group(2) != null
                      ? found.group().replace("\\\\", "\\")
                      : IN_QUOTES
                          .matcher(found.group())
                          .replaceAll(
                              code ->
                                  Matcher.quoteReplacement(
                                      evaluate(code.group(1).strip(), place))));
            });
  }

  private String evaluate(String code, Place place) {
    if (code.equals("EXPECT")) {
      return VALIDATION + " WHERE";
    }
    Matcher table = DEFAULT_TABLE.matcher(code);
    if (table.matches()) {
      return Sql.quoted(table.group(1));
    }
    if (code.matches("(?s)" + SqlText.QUOTED) && SqlText.of(code).words().size() == 1) {
      return arguments(code, place).get(0).plain().toString();
    }
    Matcher call = CALL.matcher(code);
    return switch (call.matches() ? call.group(1) : "") {
      case "self" -> Sql.quoted(self);
      case "ref", "resolve" -> Sql.quoted(tableName(arguments(call.group(2), place), place));
      case "when" -> {
        List<YamlNode> parts = arguments(call.group(2), place);
        int chosen = !parts.isEmpty() && parts.get(0).bool() ? 1 : 2;
        yield chosen < parts.size() ? parts.get(chosen).plain().toString() : "";
      }
      default ->
          throw new AssayException(
              place,
              "${"
                  + code
                  + "} is JavaScript, which cannot be imported. Write its value, or a parameter such as @name.");
    };
  }

  private static List<YamlNode> arguments(String list, Place place) {
    return valueAtStart("[" + list + "]", place).node().items();
  }

  private static String tableName(List<YamlNode> arguments, Place place) {
    if (arguments.isEmpty()) {
      throw new AssayException(place, "ref() names no table.");
    }
    YamlNode first = arguments.get(0);
    if (!first.isMap()) {
      return arguments.stream().flatMap(part -> part.texts().stream()).collect(joining("."));
    }
    return Preparation.tableName(
        first.find("database").or(() -> first.find("project")).map(YamlNode::text),
        first.find("schema").or(() -> first.find("dataset")).map(YamlNode::text),
        first.get("name").text());
  }
}
