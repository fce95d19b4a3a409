package dev.assay.engine;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Makes typed expressions and queries over awkward values. In a form, «S» stands for a STRING, and
 * so on.
 */
final class RandomSql {
  private static final Map<String, String> TYPES =
      new TreeMap<>(
          Map.of(
              "S",
              "STRING",
              "I",
              "INT64",
              "F",
              "FLOAT64",
              "N",
              "NUMERIC",
              "B",
              "BOOL",
              "D",
              "DATE",
              "T",
              "TIME",
              "M",
              "DATETIME",
              "Z",
              "TIMESTAMP",
              "A",
              "ARRAY<STRING>"));
  private static final Pattern HOLE = Pattern.compile("«(\\w+)»");
  private final Map<String, List<String>> choices = new HashMap<>();
  private final Random random;

  RandomSql(long seed) {
    random = new Random(seed);
    try (InputStream grammar = RandomSql.class.getResourceAsStream("grammar.txt")) {
      for (String line : new String(grammar.readAllBytes(), UTF_8).split("\n")) {
        if (line.contains(": ") && !line.startsWith("#")) {
          choices
              .computeIfAbsent(line.substring(0, line.indexOf(':')), key -> new ArrayList<>())
              .addAll(List.of(line.substring(line.indexOf(':') + 2).split(" ;; ")));
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  String query() {
    boolean single = random.nextInt(5) > 0;
    String query =
        single
            ? "SELECT "
                + expand("«" + pick(List.copyOf(TYPES.keySet())) + "»", 1 + random.nextInt(3))
                + " FROM t"
            : expand("«query»", 1);
    List<String> rows = new ArrayList<>();
    for (int i = 0; i < (single ? 1 : 5); i++) {
      rows.add(row(i, query, single));
    }
    return "WITH t AS (" + String.join(" UNION ALL ", rows) + ") " + query;
  }

  private String row(int id, String query, boolean awkward) {
    StringJoiner items = new StringJoiner(", ", "SELECT ", "").add(id + " AS id");
    TYPES.forEach(
        (letter, type) -> {
          for (int copy = 1; copy <= 2; copy++) {
            String name = letter.toLowerCase(Locale.ROOT) + copy;
            if (query.contains(name)) {
              items.add(
                  "CAST("
                      + (random.nextInt(10) == 0 ? "NULL" : value(letter, awkward))
                      + " AS "
                      + type
                      + ") AS "
                      + name);
            }
          }
        });
    return items.toString();
  }

  String expand(String form) {
    return expand(form, 0);
  }

  /** The form with each choice for each of its holes. */
  Stream<String> everyExpansion(String form) {
    Matcher hole = HOLE.matcher(form);
    if (!hole.find()) {
      return Stream.of(form);
    }
    return choices.get(hole.group(1)).stream()
        .map(choice -> form.substring(0, hole.start()) + choice + form.substring(hole.end()))
        .flatMap(this::everyExpansion);
  }

  /** A value of the type with this letter. */
  String value(String letter, boolean awkward) {
    List<String> values = choices.get("value" + letter);
    return pick(awkward ? values : values.subList(0, Math.min(4, values.size())));
  }

  private String expand(String form, int depth) {
    return HOLE.matcher(form)
        .replaceAll(
            hole -> {
              String name = hole.group(1);
              if (!TYPES.containsKey(name)) {
                return Matcher.quoteReplacement(expand(pick(choices.get(name)), depth));
              }
              if (depth == 0) {
                return name.toLowerCase(Locale.ROOT) + (1 + random.nextInt(2));
              }
              String inner =
                  random.nextInt(12) == 0
                      ? pick(choices.get("any")).replace("«X»", "«" + name + "»")
                      : pick(choices.get(name));
              return Matcher.quoteReplacement("(" + expand(inner, random.nextInt(depth)) + ")");
            });
  }

  private String pick(List<String> options) {
    return options.get(random.nextInt(options.size()));
  }
}
