package dev.assay.recipe.export;

import dev.assay.report.Json;
import dev.assay.sql.Dialect;
import dev.assay.sql.tree.Parameter;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Writes SQL into a SQLX file, whose body is a JavaScript template. */
final class Sqlx {
  /** A comment, a name in backticks or a text in quotes, as Assay prints them. */
  private static final Pattern PIECE =
      Pattern.compile(
          "--[^\\n]*|`(?:[^`\\\\]++|\\\\.)*+`|'(?:[^'\\\\]++|\\\\.)*+'|\"(?:[^\"\\\\]++|\\\\.)*+\"");

  private Sqlx() {}

  /** SQL that Dataform hands on unchanged, when it stands in the body. */
  static String body(String sql) {
    return PIECE.matcher(sql).replaceAll(piece -> Matcher.quoteReplacement(escaped(piece.group())));
  }

  /**
   * Dataform leaves a comment's backslashes to JavaScript, and does not know names in backticks.
   */
  private static String escaped(String piece) {
    if (piece.startsWith("--")) {
      return piece.replace("\\", "\\\\");
    }
    if (piece.startsWith("`")) {
      return piece.matches("`[\\w .]*`|`[\\w.]+(-[\\w.]+)*`") ? piece : "${" + Json.of(piece) + "}";
    }
    return piece.replace("${", "${\"$\"}{");
  }

  /** The same for the inside of a template literal in a {@code js} block. */
  static String literal(String sql) {
    return sql.replace("\\", "\\\\").replace("`", "\\`").replace("${", "\\${");
  }

  /** A config block of these settings, each as {@code key: value}. */
  static String config(List<String> settings) {
    return "config {\n  " + String.join(",\n  ", settings) + "\n}\n\n";
  }

  /** Settings for the last so many of some keys: those for which a table's name has parts. */
  static List<String> naming(List<String> parts, String... keys) {
    List<String> settings = new ArrayList<>();
    for (int i = 0; i < parts.size(); i++) {
      settings.add(keys[keys.length - parts.size() + i] + ": " + Json.of(parts.get(i)));
    }
    return settings;
  }

  /** The table of this name in the project's default dataset. */
  static String defaultTable(String name) {
    return "${\"`\" + dataform.projectConfig.defaultSchema + \"." + name + "`\"}";
  }

  /** A parameter as text in quotes, from the project's {@code vars}. */
  static String variable(Parameter parameter) {
    String given = "dataform.projectConfig.vars?." + parameter.name();
    String otherwise =
        Placeholders.isRunDate(parameter)
            ? "CAST(CURRENT_DATE() AS STRING)"
            : Placeholders.defaultOf(parameter)
                .map(Dialect.BIGQUERY::string)
                .orElse("ERROR('Set the variable " + parameter.name() + ".')");
    return "${%1$s === undefined ? %2$s : JSON.stringify(%1$s)}"
        .formatted(given, Json.of(otherwise));
  }
}
