package dev.assay.series;

import dev.assay.privacy.Privacy;
import dev.assay.report.Document;
import dev.assay.report.Figures;
import dev.assay.report.Json;
import dev.assay.report.Report;
import dev.assay.report.TableColumn;
import dev.assay.report.Text;
import dev.assay.report.Tone;
import dev.assay.sql.type.Values;
import java.time.Duration;
import java.time.LocalDate;
import java.time.YearMonth;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableMap;
import java.util.stream.Stream;

/**
 * The holes in a time series, in order of time.
 *
 * @param coverage for each day that has rows, how many are valid
 * @param placeholders the numbers that were taken for no reading
 */
public record GapReport(
    String source,
    String time,
    long rows,
    long validRows,
    Cadence cadence,
    List<Gap> gaps,
    NavigableMap<LocalDate, Long> coverage,
    List<Placeholder> placeholders)
    implements Report {
  private static final int SHOWN = 10;

  public List<Gap> longest(int most) {
    return gaps.stream().sorted(Comparator.comparing(Gap::length).reversed()).limit(most).toList();
  }

  public GapReport withGaps(List<Gap> others) {
    return new GapReport(source, time, rows, validRows, cadence, others, coverage, placeholders);
  }

  /** This report, naming no private group. */
  public GapReport masked() {
    Privacy privacy = Privacy.of(GroupLabels.samples(gaps.stream().map(Gap::group).toList()));
    return withGaps(
        gaps.stream()
            .map(
                gap ->
                    new Gap(
                        gap.group().masked(privacy),
                        gap.from(),
                        gap.to(),
                        gap.length(),
                        gap.edge()))
            .toList());
  }

  public Duration total() {
    return gaps.stream().map(Gap::length).reduce(Duration.ZERO, Duration::plus);
  }

  @Override
  public Json json() {
    Json days = Json.object();
    coverage.forEach((day, valid) -> days.put(day.toString(), valid));
    return Json.object()
        .put("source", source)
        .put("time", time)
        .put("rows", rows)
        .put("valid_rows", validRows)
        .putIfPresent(
            "placeholders",
            placeholders.isEmpty() ? null : Json.array(placeholders, Placeholder::json))
        .put("cadence_seconds", cadence.usual() / 1e6)
        .put("regular", cadence.regular())
        .put("gaps", Json.array(gaps, Gap::json))
        .put("coverage", days);
  }

  @Override
  public Document document() {
    Document.Builder page =
        Document.builder()
            .title(
                source
                    + ": "
                    + (gaps.isEmpty()
                        ? "no gaps"
                        : Figures.count(gaps.size(), "gap")
                            + ", "
                            + Figures.duration(total())
                            + " in all"));
    page.fact("Time", time)
        .fact(
            "Rows", Figures.count(rows) + ", of which " + Figures.count(validRows) + " are valid");
    if (!placeholders.isEmpty()) {
      page.fact(
          "No reading",
          Text.list(placeholders.stream().map(Placeholder::describe).toList(), SHOWN));
    }
    if (cadence.usual() > 0) {
      page.fact(
          "A gap is",
          "more than "
              + Figures.duration(Duration.of(cadence.longest(), ChronoUnit.MICROS))
              + " between valid rows"
              + (cadence.regular() ? "" : ", since rows come irregularly")
              + (cadence.skipsWeekends() ? ", weekends aside" : ""));
    }
    if (!gaps.isEmpty()) {
      page.heading(gaps.size() > SHOWN ? "The longest" : "Gaps")
          .table(
              TableColumn.whole("from"),
              TableColumn.whole("to"),
              TableColumn.number("length"),
              TableColumn.text(""));
    }
    for (Gap gap : longest(SHOWN)) {
      page.row(
          Values.text(gap.from()).replace('T', ' '),
          Values.text(gap.to()).replace('T', ' '),
          Figures.duration(gap.length()),
          Text.join(
              " ",
              Stream.of(
                      gap.group().isEmpty() ? Text.EMPTY : gap.group().describe(),
                      Text.of(
                          gap.edge().isEmpty()
                              ? ""
                              : "reaches the " + gap.edge() + " of the table"))
                  .filter(part -> !part.isEmpty())
                  .toList()));
    }
    if (coverage.size() > 1) {
      calendar(page);
    }
    return page.build();
  }

  private void calendar(Document.Builder page) {
    long usual = Math.max(1, coverage.values().stream().sorted().toList().get(coverage.size() / 2));
    page.heading("Valid rows by day")
        .table(TableColumn.whole("month"), TableColumn.whole("1        10        20        30"));
    List<YearMonth> months = coverage.keySet().stream().map(YearMonth::from).distinct().toList();
    for (YearMonth month : months.subList(Math.max(0, months.size() - 60), months.size())) {
      Text days = Text.EMPTY;
      for (int day = 1; day <= month.lengthOfMonth(); day++) {
        LocalDate date = month.atDay(day);
        long valid = coverage.getOrDefault(date, 0L);
        boolean outside = date.isBefore(coverage.firstKey()) || date.isAfter(coverage.lastKey());
        days =
            outside
                ? days.plus(" ")
                : valid == 0
                    ? days.plus(Tone.BAD, "·")
                    : valid >= usual
                        ? days.plus(Tone.GOOD, "█")
                        : days.plus(
                            Tone.WARNING,
                            String.valueOf("▁▂▃▄▅▆▇".charAt((int) (valid * 7 / usual))));
      }
      page.row(month, days);
    }
  }
}
