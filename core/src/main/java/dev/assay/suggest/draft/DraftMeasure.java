package dev.assay.suggest.draft;

import dev.assay.profile.ColumnProfile;
import dev.assay.profile.Profile;
import dev.assay.profile.finding.text.ColumnNames;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Expr;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** A sum of money that means something for the table. */
record DraftMeasure(String name, Expr sum) {
  private static final Set<String> TOTALS = Set.of("total", "amount", "amt", "revenue", "sales");
  private static final Set<String> PRICES = Set.of("price", "unitprice");
  private static final Set<String> QUANTITIES = Set.of("quantity", "qty", "units");

  /** Words for figures that do not add up over rows, or are no money. */
  private static final Set<String> NOT_SUMMED =
      Set.of(
          "price",
          "unit",
          "per",
          "rate",
          "avg",
          "average",
          "mean",
          "median",
          "min",
          "max",
          "pct",
          "percent",
          "percentage",
          "share",
          "ratio",
          "balance",
          "cumulative",
          "running",
          "ytd",
          "type",
          "method",
          "status",
          "year",
          "month",
          "day",
          "days",
          "rank",
          "count",
          "level",
          "group",
          "class",
          "band",
          "capita",
          "growth");

  /** None where the table has no such sum, or its amounts are in several currencies. */
  static Optional<DraftMeasure> of(Profile profile, List<String> numbers) {
    if (profile.columns().stream().anyMatch(DraftMeasure::holdsCurrencies)) {
      return Optional.empty();
    }
    boolean hasMoney = numbers.stream().anyMatch(ColumnNames::isMoney);
    List<String> sums =
        numbers.stream()
            .filter(name -> ColumnNames.isMoney(name) || (hasMoney && isOnly(name, TOTALS)))
            .filter(name -> !ColumnNames.mentions(name, NOT_SUMMED) || isTotalPrice(name))
            .toList();
    return sums.stream()
        .filter(name -> isOnly(name, TOTALS) || isTotalPrice(name))
        .findFirst()
        .map(DraftMeasure::ofColumn)
        .or(() -> quantityTimesPrice(numbers))
        .or(
            () ->
                sums.stream()
                    .filter(any -> sums.size() == 1)
                    .findFirst()
                    .map(DraftMeasure::ofColumn));
  }

  private static DraftMeasure ofColumn(String name) {
    return new DraftMeasure(name, Sql.column(name));
  }

  private static boolean holdsCurrencies(ColumnProfile column) {
    return ColumnNames.mentions(column.name(), Set.of("currency", "ccy")) && column.distinct() > 1;
  }

  private static boolean isOnly(String name, Set<String> words) {
    return !ColumnNames.words(name).isEmpty() && words.containsAll(ColumnNames.words(name));
  }

  private static boolean isTotalPrice(String name) {
    return Set.copyOf(ColumnNames.words(name)).equals(Set.of("total", "price"));
  }

  private static Optional<DraftMeasure> quantityTimesPrice(List<String> numbers) {
    List<String> quantities = mentioning(numbers, QUANTITIES);
    List<String> prices = mentioning(numbers, PRICES);
    return quantities.size() == 1 && prices.size() == 1 && !quantities.equals(prices)
        ? Optional.of(
            new DraftMeasure(
                "value",
                Sql.expr("{0} * {1}", Sql.column(quantities.get(0)), Sql.column(prices.get(0)))))
        : Optional.empty();
  }

  private static List<String> mentioning(List<String> names, Set<String> words) {
    return names.stream().filter(name -> ColumnNames.mentions(name, words)).toList();
  }
}
