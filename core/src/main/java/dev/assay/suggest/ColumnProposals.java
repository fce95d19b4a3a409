package dev.assay.suggest;

import static java.util.stream.Collectors.joining;

import dev.assay.profile.finding.ColumnFacts;
import dev.assay.profile.finding.TableFacts;
import dev.assay.profile.finding.text.ColumnNames;
import dev.assay.profile.finding.text.JsonFields;
import dev.assay.profile.finding.text.Packing;
import dev.assay.profile.finding.text.SpellingGroups;
import dev.assay.profile.finding.text.ValueCounts;
import dev.assay.report.Figures;
import dev.assay.source.type.ColumnTyping;
import dev.assay.spelling.Cells;
import dev.assay.spelling.Quantity;
import dev.assay.spelling.WrittenDate;
import dev.assay.sql.Sql;
import dev.assay.sql.runtime.Regexes;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.type.Type;
import dev.assay.sql.type.Type.Kind;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The steps that one column's own values suggest: parsing, extracting, and what to do about missing
 * cells.
 */
final class ColumnProposals {
  private static final List<Set<String>> YES_AND_NO =
      List.of(
          Set.of("yes", "y", "true", "t", "1", "ja", "oui", "si", "sí", "да", "так"),
          Set.of("no", "n", "false", "f", "0", "nein", "non", "нет", "ні"));
  private final ColumnFacts column;
  private final String name;
  private final Expr cell;
  private final Schema schema;
  private final ValueCounts values;
  private final List<String> missingTexts;
  private final List<Proposal> proposals = new ArrayList<>();

  private ColumnProposals(TableFacts evidence, int position) {
    column = evidence.columns().get(position);
    name = column.name();
    cell = Sql.column(name);
    schema = evidence.table().schema();
    ColumnTyping typing = column.typing();
    Predicate<String> isMissing = text -> typing != null && typing.isMissing(text);
    ValueCounts seen =
        column.complete()
            ? ValueCounts.of(column.counts())
            : ValueCounts.ofCells(
                Stream.concat(
                        evidence.sample().stream().map(row -> row.get(position)),
                        column.counts().keySet().stream().sorted().limit(500))
                    .toList());
    values = seen.filter(isMissing.negate());
    missingTexts =
        column.counts().keySet().stream()
            .filter(isMissing)
            .map(Cells::trim)
            .distinct()
            .sorted()
            .toList();
  }

  static List<Proposal> of(TableFacts evidence, int position) {
    ColumnProposals own = new ColumnProposals(evidence, position);
    if (own.column.type().is(Kind.STRING) && !own.values.isEmpty()) {
      own.nullText();
      if (!own.truths() && !own.numbers() && !own.dates() && !own.json()) {
        own.packed();
      }
    }
    if (own.column.missing() > 0 && !own.values.isEmpty() && own.column.type().isOrderable()) {
      own.missing();
    }
    return own.proposals;
  }

  private void nullText() {
    if (!missingTexts.isEmpty()) {
      proposals.add(
          Proposal.set(
              name,
              "Turn the text for no value in " + name + " into NULL",
              name,
              Sql.expr("IF(TRIM({0}) IN ({1}), NULL, {0})", cell, missingTexts),
              Proposal.Rank.NULLS));
    }
  }

  private boolean truths() {
    Function<Set<String>, List<String>> among =
        words ->
            values.values().stream()
                .map(value -> Schema.key(value.strip()))
                .filter(words::contains)
                .distinct()
                .sorted()
                .toList();
    List<String> yes = among.apply(YES_AND_NO.get(0));
    List<String> no = among.apply(YES_AND_NO.get(1));
    if (yes.isEmpty()
        || no.isEmpty()
        || !column.complete()
        || !values.values().stream()
            .map(value -> Schema.key(value.strip()))
            .allMatch(word -> yes.contains(word) || no.contains(word))) {
      return false;
    }
    Expr value =
        values.size() == 2
            ? Sql.expr(
                "CASE {0} WHEN {1} THEN TRUE WHEN {2} THEN FALSE END",
                cell, spelled(yes), spelled(no))
            : Sql.expr(
                "CASE WHEN LOWER(TRIM({0})) IN ({1}) THEN TRUE WHEN LOWER(TRIM({0})) IN ({2}) THEN FALSE END",
                cell, yes, no);
    return proposals.add(
        Proposal.parse(name, "Turn " + name + " into TRUE and FALSE", value, List.of()));
  }

  private String spelled(List<String> words) {
    return values.values().stream()
        .filter(value -> words.contains(Schema.key(value.strip())))
        .findFirst()
        .orElseThrow();
  }

  private boolean numbers() {
    // Accounts write a negative as (5.00), and typesetters with a minus sign.
    UnaryOperator<String> signed =
        value -> value.replace('−', '-').replaceFirst("^\\((.*\\d.*)\\)$", "-$1");
    Map<String, Quantity> numbers = new LinkedHashMap<>();
    values
        .values()
        .forEach(
            value ->
                Quantity.read(signed.apply(value)).ifPresent(number -> numbers.put(value, number)));
    Expr written =
        numbers.keySet().stream().allMatch(value -> signed.apply(value).equals(value))
            ? cell
            : Sql.expr("REGEXP_REPLACE(REPLACE({0}, '−', '-'), r'^\\((.*)\\)$', r'-\\1')", cell);
    boolean codes =
        ColumnNames.isIdentifier(name)
            || numbers.keySet().stream().anyMatch(value -> value.matches("0\\d+|\\+\\d{7,}"));
    if (codes || !values.areQuantities() || values.share(numbers.keySet()) < 0.8) {
      return false;
    }
    Set<Quantity.Marks> marks =
        numbers.values().stream().map(Quantity::marks).collect(Collectors.toSet());
    List<String> units =
        numbers.values().stream()
            .map(Quantity::unit)
            .filter(unit -> !unit.isEmpty())
            .distinct()
            .toList();
    boolean commaGroups =
        numbers.keySet().stream().anyMatch(value -> value.matches(".*\\d,\\d{3}(\\D.*)?"));
    boolean pointGroups =
        numbers.keySet().stream().anyMatch(value -> value.matches(".*\\.\\d{3},\\d.*"));
    boolean strips =
        !units.isEmpty()
            || numbers.keySet().stream().anyMatch(value -> value.matches(".*\\d[' \u00a0]\\d.*"));
    // Stripping everything but digits would also turn 1.2M into 1.2.
    Expr known =
        Sql.expr(
            "REGEXP_CONTAINS({0}, {1})",
            written,
            units.stream()
                .sorted()
                .map(Regexes::quote)
                .collect(joining("|", "^(?:[-+\\d.,'\\pZ]|", ")+$")));
    Expr readable =
        numbers.size() == values.size() ? written : Sql.expr("IF({0}, {1}, NULL)", known, written);
    Expr text =
        !strips ? written : Sql.expr("REGEXP_REPLACE({0}, r'[^-\\d.,]|\\.$', '')", readable);
    if (pointGroups) {
      text = Sql.expr("REPLACE({0}, '.', '')", text);
    } else if (commaGroups) {
      text =
          marks.contains(Quantity.Marks.DECIMAL_COMMA)
              ? Sql.expr("REGEXP_REPLACE({0}, r',(\\d{3})\\b', r'\\1')", text)
              : Sql.expr("REPLACE({0}, ',', '')", text);
    }
    if (marks.contains(Quantity.Marks.DECIMAL_COMMA)) {
      text = Sql.expr("REPLACE({0}, ',', '.')", text);
    }
    boolean whole =
        numbers.values().stream()
                .allMatch(
                    number -> number.number().scale() <= 0 && number.number().precision() < 19)
            && column.complete();
    Proposal parse =
        Proposal.parse(
            name,
            "Read "
                + name
                + " as numbers"
                + (units.isEmpty() ? "" : ", without " + Figures.list(units, 3)),
            Sql.expr("SAFE_CAST({0} AS {1})", text, whole ? Type.INT64 : Type.NUMERIC),
            strips ? List.of(known) : List.of());
    boolean differ =
        units.stream().anyMatch(unit -> !Quantity.isSameUnit(unit, units.get(0)))
            || units.stream()
                .anyMatch(unit -> unit.matches("(?i).*(?<!\\pL)(k|m|bn|mn)") && unit.length() > 1);
    return proposals.add(
        differ || units.stream().anyMatch(unit -> unit.matches("[kKMB]"))
            ? parse.asking("Do " + Figures.list(units, 4) + " all mean the same unit?")
            : commaGroups && marks.contains(Quantity.Marks.DECIMAL_COMMA)
                ? parse.asking("Is a comma before three digits a thousands mark here?")
                : askingAbout(parse, numbers.keySet()));
  }

  private boolean dates() {
    Map<String, WrittenDate> dates =
        values.mostly(value -> !WrittenDate.readings(value).isEmpty()) ? values.dates() : Map.of();
    if (values.share(dates.keySet()) < 0.8) {
      return false;
    }
    Type type =
        dates.values().stream().anyMatch(WrittenDate::hasZone)
            ? Type.TIMESTAMP
            : dates.values().stream().anyMatch(WrittenDate::hasTime) ? Type.DATETIME : Type.DATE;
    List<String> formats =
        values
            .by(value -> dates.containsKey(value) ? dates.get(value).format() : null)
            .top(8)
            .stream()
            .sorted(Comparator.comparing(format -> !format.contains("%y")))
            .toList();
    List<Expr> tries =
        formats.stream()
            .map(format -> Sql.expr("SAFE.PARSE_" + type + "({0}, {1})", format, cell))
            .toList();
    Proposal parse =
        Proposal.parse(
            name,
            "Read "
                + name
                + " as "
                + (type.is(Kind.DATE)
                    ? "dates"
                    : type.is(Kind.DATETIME) ? "dates with times" : "timestamps, each in its zone"),
            tries.size() == 1 ? tries.get(0) : Sql.expr("COALESCE({0})", tries),
            List.of());
    boolean unproven =
        formats.stream()
            .anyMatch(
                format ->
                    dates.entrySet().stream()
                        .filter(date -> date.getValue().format().equals(format))
                        .allMatch(
                            date ->
                                date.getValue().dependsOnOrder()
                                    && WrittenDate.readings(date.getKey()).size() > 1));
    return proposals.add(
        unproven
            ? parse.asking("Does the day or the month come first?")
            : askingAbout(parse, dates.keySet()));
  }

  /** A parse that would lose cells needs the owner's word. */
  private Proposal askingAbout(Proposal parse, Set<String> read) {
    List<String> others = values.without(read).top(3);
    return others.isEmpty()
        ? parse
        : parse.asking(
            "May "
                + Figures.list(others.stream().map(value -> "'" + value + "'").toList())
                + " become NULL?");
  }

  private boolean json() {
    Map<String, ValueCounts> fields =
        values.mostly(value -> value.startsWith("{")) ? JsonFields.of(values) : Map.of();
    fields.keySet().stream()
        .limit(8)
        .forEach(
            path -> {
              String target =
                  schema.unused(
                      path.substring(2).replace("\"", "").replaceAll("[^\\p{L}\\w]+", "_"));
              proposals.add(
                  Proposal.set(
                      name,
                      "Take " + target + " out of the JSON in " + name,
                      target,
                      Sql.expr("JSON_VALUE({0}, {1})", cell, path),
                      Proposal.Rank.EXTRACT));
            });
    return !fields.isEmpty();
  }

  private void packed() {
    Packing.of(values)
        .ifPresent(
            packing -> {
              Map<String, Object> parts = new LinkedHashMap<>();
              for (int i = 0; i < packing.parts().size(); i++) {
                String target = schema.unused(name + "_" + (i + 1));
                Expr part = packing.part(cell, i);
                parts.put(target, Sql.text(part));
                List<Expr> cases = new ArrayList<>();
                if (packing.parts().get(i).size() * 5L <= packing.parts().get(i).total()) {
                  SpellingGroups.clusters(packing.parts().get(i))
                      .forEach(
                          cluster ->
                              cases.addAll(
                                  List.of(
                                      Sql.expr("{0} IN ({1})", part, cluster),
                                      Sql.literal(cluster.get(0)))));
                }
                if (!cases.isEmpty()) {
                  proposals.add(
                      Proposal.set(
                          name,
                          "Take part " + (i + 1) + " of " + name + ", with its spellings merged",
                          target,
                          Sql.caseWhen(cases, part),
                          Proposal.Rank.PARSE));
                }
              }
              proposals.add(
                  Proposal.of(
                      name,
                      "Split " + name + " at '" + packing.delimiter() + "'",
                      "set",
                      parts,
                      Proposal.Rank.EXTRACT));
            });
  }

  private void missing() {
    Expr present =
        missingTexts.isEmpty()
            ? Sql.expr("{0} IS NOT NULL", cell)
            : Sql.expr("TRIM({0}) NOT IN ({1})", cell, missingTexts);
    proposals.add(
        Proposal.filter(
                name, "Keep only the rows that have " + name, present, Proposal.Rank.OPTIONAL)
            .asking("Is a row without " + name + " of no use?"));
    Object filler =
        column.type().isNumber()
            ? (Object) 0L
            : column.type().is(Kind.STRING) && !values.areQuantities() ? "n/a" : null;
    if (filler != null) {
      proposals.add(
          Proposal.set(
                  name,
                  "Fill the missing " + name + " with " + filler,
                  name,
                  missingTexts.isEmpty()
                      ? Sql.expr("IFNULL({0}, {1})", cell, filler)
                      : Sql.expr("IF({0}, {1}, {2})", present, cell, filler),
                  Proposal.Rank.OPTIONAL)
              .asking("Does a missing " + name + " mean " + filler + "?"));
    }
  }
}
