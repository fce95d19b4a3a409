package dev.assay.suggest.draft;

import dev.assay.profile.finding.text.ColumnNames;
import dev.assay.profile.finding.text.ValueCounts;
import dev.assay.report.Figures;
import dev.assay.spelling.WrittenDate;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.type.Type;
import dev.assay.suggest.step.Proposal;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** A step that reads a column of text as another type. */
public record Conversion(Proposal proposal, Type type) {
  /** The share of a column that must be of one kind. */
  static final double MOST = 0.8;

  /** The pairs of words for TRUE and FALSE. SI and NO are also countries. */
  private static final List<List<String>> TRUTHS =
      Stream.of(
              "yes no",
              "y n",
              "true false",
              "t f",
              "1 0",
              "ja nein",
              "oui non",
              "sí no",
              "да нет",
              "так ні")
          .map(pair -> List.of(pair.split(" ")))
          .toList();

  /** The conversion that the values call for by themselves. A code is no number. */
  static Optional<Conversion> of(TextColumn column) {
    return toTruths(column)
        .filter(any -> column.complete())
        .or(() -> toValues(column).map(conversion -> besideWords(column).orElse(conversion)));
  }

  private static Optional<Conversion> toValues(TextColumn column) {
    return (ColumnNames.isIdentifier(column.name())
            ? Optional.<Conversion>empty()
            : toNumbers(column))
        .or(() -> toDates(column));
  }

  /** A few words among numbers or dates, such as "Not yet rated", need not cost their rows. */
  private static Optional<Conversion> besideWords(TextColumn column) {
    Set<String> words =
        column.values().filter(value -> value.chars().noneMatch(Character::isDigit)).values();
    if (words.isEmpty() || words.size() > 3) {
      return Optional.empty();
    }
    String question =
        "Should "
            + Figures.list(words.stream().map(FindingProposals::quoted).toList())
            + " count as missing?";
    return toValues(column.withNullTexts(words))
        .filter(rest -> rest.proposal.question().isEmpty())
        .map(rest -> new Conversion(rest.proposal.asking(question), rest.type));
  }

  public static Optional<Conversion> toNumbers(TextColumn column) {
    return NumberConversion.of(column);
  }

  public static Optional<Conversion> toTruths(TextColumn column) {
    Set<String> words = column.values().by(Schema::key).values();
    List<List<String>> pairs = TRUTHS.stream().filter(words::containsAll).toList();
    List<List<String>> used =
        TRUTHS.stream().filter(pair -> !Collections.disjoint(pair, words)).toList();
    List<String> yes = side(used, 0, words);
    List<String> no = side(used, 1, words);
    if (pairs.isEmpty() || yes.size() + no.size() < words.size()) {
      return Optional.empty();
    }
    Expr word = Sql.expr("LOWER({0})", column.trimmed());
    Expr value =
        words.size() == 2
            ? Sql.expr(
                "CASE {0} WHEN {1} THEN TRUE WHEN {2} THEN FALSE END", word, yes.get(0), no.get(0))
            : Sql.expr(
                "CASE WHEN {0} IN ({1}) THEN TRUE WHEN {0} IN ({2}) THEN FALSE END", word, yes, no);
    Proposal step = column.converted("Turn " + column.name() + " into TRUE and FALSE", value);
    return Optional.of(
        new Conversion(
            words.size() == 2
                ? step
                : step.asking("Do " + Figures.list(yes.size() > 1 ? yes : no) + " mean the same?"),
            Type.BOOL));
  }

  private static List<String> side(List<List<String>> pairs, int side, Set<String> words) {
    return pairs.stream().map(pair -> pair.get(side)).filter(words::contains).distinct().toList();
  }

  public static Optional<Conversion> toDates(TextColumn column) {
    ValueCounts values = column.values();
    Map<String, WrittenDate> dates =
        values.mostly(value -> !WrittenDate.readings(value).isEmpty()) ? values.dates() : Map.of();
    if (values.share(dates.keySet()) < MOST) {
      return Optional.empty();
    }
    boolean zoned = dates.values().stream().anyMatch(WrittenDate::hasZone);
    boolean timed = dates.values().stream().anyMatch(WrittenDate::hasTime);
    Type type = zoned ? Type.TIMESTAMP : timed ? Type.DATETIME : Type.DATE;
    // %Y would read a year of two digits as one in the first century.
    List<String> formats =
        values
            .by(value -> dates.containsKey(value) ? dates.get(value).format() : null)
            .top(8)
            .stream()
            .sorted(Comparator.comparing(format -> !format.contains("%y")))
            .toList();
    String what = zoned ? "timestamps, each in its zone" : timed ? "dates with times" : "dates";
    Proposal cast =
        column.cast("Read " + column.name() + " as " + what, type, formats, Optional.empty());
    return Optional.of(
        new Conversion(
            doubtAbout(column.name(), dates, formats, zoned)
                .or(() -> unread(values, dates.keySet()))
                .map(cast::asking)
                .orElse(cast),
            type));
  }

  private static Optional<String> doubtAbout(
      String name, Map<String, WrittenDate> dates, List<String> formats, boolean zoned) {
    Set<String> proven = new HashSet<>();
    Set<String> ambiguous = new HashSet<>();
    dates.forEach(
        (text, date) ->
            (date.dependsOnOrder() && WrittenDate.readings(text).size() > 1 ? ambiguous : proven)
                .add(date.format()));
    // Where both orders occur, a cell that fits both could be either.
    boolean bothOrders =
        formats.stream().map(format -> format.replaceAll("%[dm]", "%")).distinct().count()
            < formats.size();
    if (!proven.containsAll(ambiguous) || (bothOrders && !ambiguous.isEmpty())) {
      return Optional.of("Does the day or the month come first?");
    }
    boolean mayBeLastCentury =
        ColumnNames.mentions(name, Set.of("birth", "born", "dob", "birthday"))
            || dates.values().stream().anyMatch(date -> date.date().getYear() > 2035);
    if (mayBeLastCentury && formats.stream().anyMatch(format -> format.contains("%y"))) {
      return Optional.of("Are all years of two digits between 1969 and 2068?");
    }
    return zoned && !dates.values().stream().allMatch(WrittenDate::hasZone)
        ? Optional.of("Are the times without a zone in UTC?")
        : Optional.empty();
  }

  /** The question about the values that a conversion does not read, if there are any. */
  static Optional<String> unread(ValueCounts values, Set<String> read) {
    List<String> others = values.without(read).top(3);
    return others.isEmpty()
        ? Optional.empty()
        : Optional.of(
            "What should "
                + Figures.list(others.stream().map(FindingProposals::quoted).toList())
                + " be? As it stands, the step rejects such rows.");
  }
}
