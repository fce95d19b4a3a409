package dev.assay.history;

import dev.assay.alert.Alert;
import dev.assay.check.Reason;
import dev.assay.check.Severity;
import dev.assay.check.Verdict;
import dev.assay.check.VerdictPage;
import dev.assay.job.RunSeries;
import dev.assay.privacy.Failures;
import dev.assay.privacy.Privacy;
import dev.assay.report.Figures;
import dev.assay.report.Json;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Words how a job ended as an alert. It goes to other people's servers, so it quotes no cell. */
public final class Alerts {
  private Alerts() {}

  static Alert of(
      RunSeries series,
      String job,
      String status,
      Optional<Verdict> verdict,
      Optional<RuntimeException> failure) {
    List<String> lines = new ArrayList<>();
    verdict.ifPresent(found -> lines.addAll(lines(found)));
    if (verdict.isEmpty()) {
      lines.add(
          failure.map(cause -> Failures.masked(cause, Privacy.NO_CELLS)).orElse("It ended well."));
    } else if (failure.isPresent()) {
      lines.add("Nothing was published.");
    }
    List<Alert.Item> reasons = verdict.map(Alerts::items).orElse(List.of());
    return new Alert(series.name(), job, status, series.day(), lines, reasons);
  }

  /** The reasons of a verdict and its broken rules, those that make it unfit first. */
  public static List<Alert.Item> items(Verdict verdict) {
    List<Alert.Item> items = new ArrayList<>();
    for (Verdict.RuleResult rule : verdict.rules()) {
      if (rule.status() == Verdict.Status.BROKEN) {
        Json figures =
            Json.object()
                .put("id", rule.id())
                .put("kind", "broken")
                .put("severity", Severity.ERROR);
        items.add(new Alert.Item(rule.id(), true, "it could not run.", figures));
      }
    }
    verdict.reasons().stream()
        .sorted(Comparator.comparing(Reason::severity))
        .forEach(reason -> items.add(item(reason)));
    return items;
  }

  private static List<String> lines(Verdict verdict) {
    String headline =
        VerdictPage.headline(verdict)
            + ": "
            + verdict.source()
            + ", "
            + Figures.count(verdict.rows(), "row")
            + ".";
    if (verdict.measure().isEmpty()) {
      return List.of(headline);
    }
    Verdict.Total total = verdict.measure().get();
    long doubted = verdict.rows() - verdict.undoubtedRows();
    String without =
        ", and to "
            + Figures.money(verdict.undoubtedTotal().orElseThrow())
            + " without the "
            + Figures.count(doubted, "row")
            + " in doubt";
    return List.of(
        headline,
        total.name()
            + " adds up to "
            + Figures.money(total.money().amount())
            + (doubted == 0 ? "" : without)
            + ".");
  }

  private static Alert.Item item(Reason reason) {
    boolean quotes = reason.sentence().spans().stream().anyMatch(span -> span.quote() != null);
    String words =
        reason.extent()
            + reason
                .money()
                .filter(money -> reason.rows() > 0)
                .map(money -> ", touching " + money.describe())
                .orElse("")
            + "."
            + (quotes ? "" : " " + reason.message());
    return new Alert.Item(
        reason.id(), reason.severity() == Severity.ERROR, words, reason.figures());
  }
}
