package dev.assay.suggest;

import dev.assay.error.Place;
import dev.assay.profile.finding.text.ColumnNames;
import dev.assay.profile.finding.text.JsonFields;
import dev.assay.profile.finding.text.ValueCounts;
import dev.assay.report.Figures;
import dev.assay.source.Sample;
import dev.assay.spelling.WrittenDate;
import dev.assay.sql.Sql;
import dev.assay.sql.runtime.Regexes;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.type.Type;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Matches a request in words to the built-in transformations, taking their arguments from it. */
final class Phrases {
  private static final Map<String, String> SIGNS =
      Map.ofEntries(
          Map.entry("pipe", "|"),
          Map.entry("bar", "|"),
          Map.entry("comma", ","),
          Map.entry("semicolon", ";"),
          Map.entry("colon", ":"),
          Map.entry("dash", "-"),
          Map.entry("hyphen", "-"),
          Map.entry("slash", "/"),
          Map.entry("space", " "),
          Map.entry("dot", "."),
          Map.entry("period", "."),
          Map.entry("underscore", "_"),
          Map.entry("hash", "#"),
          Map.entry("at sign", "@"),
          Map.entry("bracket", "("));
  private static final Map<String, String> CONVERSIONS =
      Map.of(
          "seconds minutes",
          "/ 60",
          "seconds hours",
          "/ 3600",
          "minutes hours",
          "/ 60",
          "miles k",
          "* 1.609",
          "k miles",
          "/ 1.609",
          "pounds k",
          "* 0.45359237",
          "cents (dollars|euros|pounds)",
          "/ 100",
          "inches c",
          "* 2.54",
          "feet m",
          "* 0.3048");
  private static final Pattern QUOTED = Pattern.compile("(?<!\\pL)['\"“‘]([^'\"”’]*)['\"”’]");
  private static final String REMOVE =
      "\\b(remov|delet|strip|drop|cut|discard|exclud|filter(s|ing)? out)";
  private final String request;
  private final String words;
  private final Schema schema;
  private final Sample sample;
  private final List<String> quoted;

  Phrases(String typed, Schema schema, Sample sample) {
    request = Comparisons.inDigits(typed);
    this.schema = schema;
    this.sample = sample;
    quoted =
        QUOTED
            .matcher(request)
            .results()
            .map(found -> found.group(1))
            .filter(text -> schema.find(text).isEmpty())
            .toList();
    String bare =
        " "
            + Schema.key(
                QUOTED
                    .matcher(request)
                    .replaceAll(found -> schema.find(found.group(1)).isEmpty() ? " ¤ " : " "))
            + " ";
    for (String name : schema.names()) {
      if (name.contains("_")) {
        bare = bare.replace(Schema.key(name), " ");
      }
    }
    words = bare;
  }

  /** None if the step would leave out a number of the request, or a second column that it tests. */
  List<Proposal> proposals(Optional<String> given) {
    return matching(given).stream()
        .filter(
            proposal -> {
              String step = String.valueOf(proposal.step());
              return Pattern.compile(Comparisons.NUMBER)
                      .matcher(words)
                      .results()
                      .allMatch(number -> step.contains(number.group()))
                  && (!proposal.step().containsKey("filter") || mentioned().count() <= 1);
            })
        .toList();
  }

  private Stream<String> mentioned() {
    String unquoted =
        QUOTED
            .matcher(request)
            .replaceAll(
                found ->
                    schema.find(found.group(1)).isEmpty()
                        ? ""
                        : Matcher.quoteReplacement(found.group(1)));
    return schema.names().stream()
        .filter(
            name ->
                Pattern.compile(
                        "(?i)(?<![\\w])"
                            + Pattern.quote(name).replace("_", "\\E[ _]\\Q")
                            + "(?![\\w])")
                    .matcher(unquoted)
                    .find());
  }

  private List<Proposal> matching(Optional<String> given) {
    if (says("^ *(please )?(do not|don.t|never)\\b")) {
      return List.of();
    }
    if (says("duplicate|copies|dedup")) {
      List<String> key = mentioned().toList();
      return List.of(
          key.isEmpty()
              ? Proposal.of("", "Drop the exact copies", "dedupe", Map.of(), Proposal.Rank.COPIES)
              : Proposal.of(
                  key.get(0),
                  "Keep the first row of each " + Figures.list(key),
                  "dedupe",
                  Map.of("key", key),
                  Proposal.Rank.COPIES));
    }
    Optional<String> named =
        given.or(() -> mentioned().max(Comparator.comparingInt(String::length)));
    // With no column named, the one that holds the sign is meant.
    Optional<String> column =
        named.or(
            () ->
                schema.columns().size() == 1
                    ? Optional.of(schema.names().get(0))
                    : sign()
                        .flatMap(
                            sign ->
                                schema.names().stream()
                                    .filter(
                                        name -> values(name).mostly(value -> value.contains(sign)))
                                    .findFirst()));
    return column
        .map(
            name ->
                ofRows(name)
                    .or(
                        () ->
                            value(name)
                                .map(
                                    value ->
                                        Proposal.set(
                                            name,
                                            request,
                                            target(name),
                                            value,
                                            Proposal.Rank.PARSE)))
                    .stream()
                    .toList())
        .orElse(List.of());
  }

  private Optional<Proposal> ofRows(String name) {
    Expr cell = Sql.column(name);
    boolean removes = says(REMOVE);
    if (says("\\brename\\b")) {
      return group("(?i)\\b(?:to|as) ['\"`]?([\\pL\\w ]+)['\"`]?\\.?\\s*$")
          .map(to -> Proposal.of(name, request, "rename", Map.of(name, to), Proposal.Rank.TIDY));
    }
    if (says(REMOVE + "\\w* +(the +)?(column|$)")
        || words.matches(".*" + REMOVE + "\\w* (the )?\\S* ?column *")) {
      return Optional.of(Proposal.of(name, request, "drop", List.of(name), Proposal.Rank.TIDY));
    }
    if (!says("\\brows?\\b|\\bfilter|\\bwhere\\b|keep only|only keep")
        && !(removes && says("\\b(null|empty|blank|missing)s?\\b"))) {
      return Optional.empty();
    }

    if (says("\\b(null|empty|blank|missing)s?\\b")) {
      return Optional.of(
          Proposal.filter(
              name,
              request,
              Sql.expr(
                  (removes || !says("keep|where|only")) == says("\\b(not|non|without|no)\\b|n't")
                      ? "{0} IS NULL"
                      : "{0} IS NOT NULL",
                  cell),
              Proposal.Rank.TIDY));
    }
    return Comparisons.of(cell, words, quoted)
        .map(
            condition ->
                Proposal.filter(
                    name,
                    request,
                    removes ? Sql.expr("{0} IS NOT TRUE", condition) : condition,
                    Proposal.Rank.TIDY));
  }

  private Optional<Expr> value(String name) {
    Expr cell = Sql.column(name);
    return cut(cell)
        .or(() -> arithmetic(cell))
        .or(() -> missing(cell, name))
        .or(() -> json(name))
        .or(() -> parse(name))
        .or(() -> text(cell));
  }

  private Optional<Expr> cut(Expr cell) {
    if (!says("\\b(before|after|up to|following|left of|right of|until|onwards?)\\b")) {
      return Optional.empty();
    }
    boolean keepsEnd = says("\\b(after|following|right of|onwards?)\\b") != says(REMOVE);
    String greed = says("\\blast\\b") ? "" : says("\\bfirst\\b") || !keepsEnd ? "?" : "";
    return sign()
        .map(Regexes::quote)
        .map(
            sign ->
                keepsEnd
                    ? Sql.expr("REGEXP_REPLACE({0}, {1}, '')", cell, "^.*" + greed + sign)
                    : greed.isEmpty()
                        ? Sql.expr("REGEXP_REPLACE({0}, {1}, r'\\1')", cell, "^(.*)" + sign + ".*")
                        : Sql.expr("REGEXP_REPLACE({0}, {1}, '')", cell, sign + ".*"));
  }

  private Optional<Expr> arithmetic(Expr cell) {
    Optional<String> operation =
        new TreeMap<>(CONVERSIONS)
            .entrySet().stream()
                .filter(known -> says("\\b" + known.getKey().replace(" ", "\\w* (to|into|as|in) ")))
                .map(Map.Entry::getValue)
                .findFirst()
                .or(
                    () ->
                        group("(?i)\\bby (-?\\d+(?:\\.\\d+)?)")
                            .filter(by -> says("divid|multipl"))
                            .map(by -> (says("divid") ? "/ " : "* ") + by))
                .or(
                    () ->
                        number()
                            .filter(by -> says("\\b(add|subtract)\\b") && !says("column"))
                            .map(by -> (says("\\badd") ? "+ " : "- ") + by));
    Optional<Integer> places =
        group("(?i)(\\d) (?:decimal|digit|place)")
            .map(Integer::valueOf)
            .or(() -> Optional.of(2).filter(two -> says("two (decimal|digit|place)")));
    if (operation.isEmpty() && !says("\\bround")) {
      return Optional.empty();
    }
    Expr value = Sql.expr("CAST({0} AS NUMERIC) " + operation.orElse(""), cell);
    Optional<String> nearest =
        group("(?i)\\bnearest (\\d+(?:\\.\\d+)?)(?! ?\\d| (?:decimal|digit|place))");
    if (nearest.isPresent()) {
      return Optional.of(
          Sql.expr(
              (says("\\bup\\b") ? "CEIL" : says("\\bdown\\b") ? "FLOOR" : "ROUND")
                  + "({0} / {1}) * {1}",
              value,
              Sql.parseExpr("NUMERIC '" + nearest.get() + "'", Place.startOf("request"))));
    }
    if (says("nearest (?!whole|integer|unit|dollar|euro|pound|\\d)")) {
      return Optional.empty();
    }
    return Optional.of(
        says("round\\w* .*up\\b")
            ? Sql.expr("CEIL({0})", value)
            : says("round\\w* .*down\\b")
                ? Sql.expr("FLOOR({0})", value)
                : places.isPresent() || says("\\bround")
                    ? Sql.expr("ROUND({0}, {1})", value, places.orElse(0))
                    : value);
  }

  private Optional<Expr> missing(Expr cell, String name) {
    if (!says("\\b(nulls?|empty|blanks?|missing|default)\\b")) {
      return Optional.empty();
    }
    if (says("(to|into|with|as|by) null")) {
      List<Expr> values =
          Stream.concat(quoted.stream().map(Sql::literal), numbers().stream()).toList();
      return values.isEmpty()
          ? Optional.of(Sql.expr("NULLIF(TRIM({0}), '')", cell)).filter(any -> says("empty|blank"))
          : Optional.of(Sql.expr("IF({0} IN ({1}), NULL, {0})", cell, values));
    }
    return quoted.stream()
        .findFirst()
        .or(() -> group("(?i)\\b(?:with|to|as|of) (\\S+?)\\.?(?: in \\S+)?\\s*$"))
        .map(
            text ->
                Sql.expr(
                    "IFNULL({0}, {1})",
                    cell,
                    schema.require(name, null).type().isNumber() && text.matches("-?\\d{1,18}")
                        ? (Object) Long.valueOf(text)
                        : text));
  }

  private Optional<Expr> json(String name) {
    return jsonPath(name).map(path -> Sql.expr("JSON_VALUE({0}, {1})", Sql.column(name), path));
  }

  private Optional<String> jsonPath(String name) {
    List<String> asked = ColumnNames.words(request.replace(name, " "));
    return JsonFields.of(values(name)).keySet().stream()
        .filter(path -> asked.containsAll(ColumnNames.words(path.substring(path.lastIndexOf('.')))))
        .findFirst();
  }

  private Optional<Expr> parse(String name) {
    Expr cell = Sql.column(name);
    Optional<String> part =
        Stream.of("year", "quarter", "month", "hour", "day")
            .filter(word -> says("\\b(extract|get|take|keep)\\b.*\\b" + word + "\\b"))
            .findFirst();
    if (says("weekday|day of (the )?week")) {
      return Optional.of(Sql.expr("FORMAT_DATE('%A', DATE({0}))", cell));
    }
    if (part.isPresent()) {
      return Optional.of(Sql.expr("EXTRACT(" + part.get() + " FROM {0})", cell));
    }
    if (says("\\bbool|true.*false")) {
      return Optional.of(
          Sql.expr(
              "CASE WHEN LOWER({0}) IN ('yes', 'y', 'true', '1') THEN TRUE WHEN LOWER({0}) IN ('no', 'n', 'false', '0') THEN FALSE END",
              cell));
    }
    if (says("(to|as|into) (an? )?(number|numeric|decimal|integer|float)")) {
      return Optional.of(
          Sql.expr(
              "SAFE_CAST(REGEXP_REPLACE({0}, r'[\\p{Sc}%\\s]|,(\\d{3})', r'\\1') AS {1})",
              cell, says("integer") ? Type.INT64 : Type.NUMERIC));
    }
    if (!says("timestamp|\\bdates?\\b|datetime|time ?zone")) {
      return Optional.empty();
    }
    Collection<WrittenDate> dates = values(name).dates().values();
    String type =
        dates.stream().anyMatch(WrittenDate::hasZone) || says("timestamp")
            ? "TIMESTAMP"
            : dates.stream().anyMatch(WrittenDate::hasTime) ? "DATETIME" : "DATE";
    List<Expr> tries =
        dates.stream()
            .map(WrittenDate::format)
            .distinct()
            .limit(6)
            .map(format -> Sql.expr("SAFE.PARSE_" + type + "({0}, {1})", format, cell))
            .toList();
    return tries.isEmpty()
        ? Optional.empty()
        : Optional.of(tries.size() == 1 ? tries.get(0) : Sql.expr("COALESCE({0})", tries));
  }

  private Optional<Expr> text(Expr cell) {
    Optional<Long> count = number().filter(text -> text.matches("\\d{1,4}")).map(Long::valueOf);
    if (says("replac") && quoted.size() == 2) {
      return Optional.of(Sql.expr("REPLACE({0}, {1}, {2})", cell, quoted.get(0), quoted.get(1)));
    }
    if (says("replac|change") && quoted.isEmpty() && numbers().size() == 2) {
      return Optional.of(
          Sql.expr("IF({0} = {1}, {2}, {0})", cell, numbers().get(0), numbers().get(1)));
    }
    Matcher swap =
        Pattern.compile("(?i)\\breplace (?:all |every |the )?(\\S+) (?:with|by) (?:an? )?(\\S+)")
            .matcher(request);
    if (quoted.isEmpty() && swap.find()) {
      UnaryOperator<String> meant =
          word ->
              SIGNS.getOrDefault(
                  word,
                  SIGNS.getOrDefault(
                      word.replaceFirst("e?s$", ""),
                      SIGNS.getOrDefault(
                          word.replaceFirst("s$", ""), word.equals("nothing") ? "" : word)));
      return Optional.of(
          Sql.expr(
              "REPLACE({0}, {1}, {2})",
              cell, meant.apply(swap.group(1)), meant.apply(swap.group(2))));
    }
    if (says("(first|last) \\d+ (char|letter|digit)")) {
      return count.map(
          n ->
              says(REMOVE)
                  ? Sql.expr(
                      says("first")
                          ? "SUBSTR({0}, {1} + 1)"
                          : "LEFT({0}, GREATEST(LENGTH({0}) - {1}, 0))",
                      cell,
                      n)
                  : Sql.expr(says("first") ? "LEFT({0}, {1})" : "RIGHT({0}, {1})", cell, n));
    }
    if (says("\\bpad")) {
      return count.map(n -> Sql.expr("LPAD({0}, GREATEST(LENGTH({0}), {1}), '0')", cell, n));
    }
    Map<String, String> simple = new LinkedHashMap<>();
    simple.put("title case|proper case|capitali[sz]e", "INITCAP({0})");
    simple.put("upper|capitals|all caps", "UPPER({0})");
    simple.put("lower", "LOWER({0})");
    simple.put("\\btrim|(leading|trailing|surrounding|extra) .*space", "TRIM({0})");
    simple.put("domain", "REGEXP_EXTRACT({0}, r'(?:@|//)([\\w.-]+)')");
    simple.put("first (word|name)", "REGEXP_EXTRACT({0}, r'\\S+')");
    simple.put("last (word|name)", "REGEXP_EXTRACT({0}, r'(\\S+)\\s*$')");
    simple.put(
        "only (the )?(digits|numbers)|(digits|numbers) only|non.?(digit|numeric)|extract (the )?digits",
        "REGEXP_REPLACE({0}, r'\\D', '')");
    simple.put(REMOVE + ".*(digits|numbers)", "REGEXP_REPLACE({0}, r'\\d', '')");
    simple.put("punctuation", "REGEXP_REPLACE({0}, r'\\pP', '')");
    return simple.entrySet().stream()
        .filter(known -> says(known.getKey()))
        .findFirst()
        .map(known -> Sql.expr(known.getValue(), cell))
        .or(
            () ->
                sign()
                    .filter(sign -> says(REMOVE))
                    .map(sign -> Sql.expr("REPLACE({0}, {1}, '')", cell, sign)));
  }

  private String target(String name) {
    return group(
            "(?i)\\b(?:new column|column (?:called|named)|into (?:the )?column)(?: called| named)? ['\"`]?([\\pL\\w]+)")
        .or(
            () ->
                jsonPath(name)
                    .map(path -> path.substring(path.lastIndexOf('.') + 1).replace("\"", "")))
        .orElse(name);
  }

  private Optional<String> sign() {
    return quoted.stream()
        .filter(text -> !text.isEmpty())
        .findFirst()
        .or(
            () ->
                new TreeMap<>(SIGNS)
                    .entrySet().stream()
                        .filter(sign -> says("\\b" + sign.getKey() + "e?s?\\b"))
                        .map(Map.Entry::getValue)
                        .findFirst())
        .or(() -> group("\\s\\(?([^\\pL\\d\\s()])\\)?(?:\\s|$)"));
  }

  private List<Expr> numbers() {
    return Pattern.compile(Comparisons.NUMBER)
        .matcher(words)
        .results()
        .map(number -> Sql.parseExpr(number.group(), Place.startOf("request")))
        .toList();
  }

  private Optional<String> number() {
    Matcher found = Pattern.compile(Comparisons.NUMBER).matcher(words);
    return found.find() ? Optional.of(found.group()) : Optional.empty();
  }

  private Optional<String> group(String regex) {
    Matcher found = Pattern.compile(regex.replace("\\pL", "\\p{L}")).matcher(request);
    return found.find() ? Optional.of(found.group(1)) : Optional.empty();
  }

  private boolean says(String regex) {
    return Pattern.compile(regex).matcher(words).find();
  }

  private ValueCounts values(String column) {
    return ValueCounts.ofCells(sample.cells(column));
  }
}
