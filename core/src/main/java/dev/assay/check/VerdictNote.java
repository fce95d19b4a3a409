package dev.assay.check;

import dev.assay.report.Figures;
import dev.assay.report.Text;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Words a verdict as a few sentences for whoever asked for the number. */
final class VerdictNote {
  private static final int MOST_REASONS = 6;

  private final Verdict verdict;
  private final List<Object> sentences = new ArrayList<>();

  private VerdictNote(Verdict verdict) {
    this.verdict = verdict;
  }

  static Text of(Verdict verdict) {
    VerdictNote note = new VerdictNote(verdict);
    note.headline();
    if (!verdict.basis().given().isEmpty()) {
      note.add(
          "It was checked with {}.",
          Figures.list(verdict.basis().given(), verdict.basis().given().size()));
    }
    verdict
        .basis()
        .where()
        .ifPresent(rows -> note.add("Only the rows where {} were checked.", rows));
    verdict.measure().ifPresent(note::totals);
    note.errors();
    note.others();
    verdict
        .accepted()
        .forEach(reason -> reason.acceptances().forEach(each -> note.accepted(reason, each)));
    return Text.join(" ", note.sentences);
  }

  private void headline() {
    String headline = VerdictPage.headline(verdict);
    String table = verdict.source().replaceFirst("^[./]*(.*/)?(?=[^/*]+$)", "");
    add("{} is {}{}.", table, Character.toLowerCase(headline.charAt(0)), headline.substring(1));
  }

  private void totals(Verdict.Total total) {
    String rows = Figures.count(verdict.rows(), "row");
    add(
        "As it stands, {} adds up to {} over {}.",
        total.name(),
        Figures.money(total.money().amount()),
        total
            .where()
            .map(counted -> Text.format("those of the {} where {}", rows, counted))
            .orElse(Text.of(rows)));
    long doubted = verdict.rows() - verdict.undoubtedRows();
    if (doubted > 0) {
      add(
          "Without the {} in doubt, it is {}.",
          Figures.count(doubted, "row"),
          Figures.money(verdict.undoubtedTotal().orElseThrow()));
    }
    if (total.money().unknown() > 0) {
      add(
          "The amount of {} is unknown, and is in no total.",
          Figures.count(total.money().unknown(), "row"));
    }
  }

  private void errors() {
    List<Reason> errors = new ArrayList<>(verdict.errors());
    errors.sort(
        Comparator.comparing(
                (Reason reason) -> reason.money().map(Money::gross).orElse(BigDecimal.ZERO))
            .reversed());
    for (Reason reason : errors.subList(0, Math.min(MOST_REASONS, errors.size()))) {
      // A column's reason names the column, and one of the table itself has no rule.
      boolean named = reason.column().isEmpty() && !reason.id().equals(reason.kind());
      add(
          "{}{}{}.",
          reason.sentence(),
          touching(reason.money()),
          named ? " (rule " + reason.id() + ")" : "");
    }
    if (errors.size() > MOST_REASONS) {
      add(
          "The verdict lists {} too.",
          Figures.count(errors.size() - MOST_REASONS, "smaller reason"));
    }
  }

  private void others() {
    List<String> broken =
        verdict.rules().stream()
            .filter(rule -> rule.status() == Verdict.Status.BROKEN)
            .map(Verdict.RuleResult::id)
            .toList();
    if (!broken.isEmpty()) {
      add("Not every check could be run ({}).", Figures.list(broken, MOST_REASONS));
    }
    List<String> warnings =
        verdict.reasons().stream()
            .filter(reason -> reason.severity() == Severity.WARNING)
            .map(Reason::id)
            .toList();
    if (!warnings.isEmpty()) {
      add(
          "{} not decide the verdict ({}).",
          Figures.count(warnings.size(), "warning does", "warnings do"),
          Figures.list(warnings, MOST_REASONS));
    }
  }

  private void accepted(Reason reason, Acceptance each) {
    boolean one = (each.rows() > 0 ? each.rows() : each.count().number()) == 1;
    String why = each.decision().why().strip();
    add(
        "Under {}, {}{} {} accepted{}: {}{}",
        reason.id(),
        each.extent(),
        each.money()
            .filter(money -> money.gross().signum() != 0)
            .map(money -> " for " + money.describe())
            .orElse(""),
        one ? "looks odd but is" : "look odd but are",
        each.decision().by().map(name -> " by " + name).orElse(""),
        why,
        why.matches("(?s).*[.!?]") ? "" : ".");
  }

  private static String touching(Optional<Money> money) {
    return money
        .filter(found -> found.gross().signum() != 0)
        .map(found -> ", touching " + Figures.money(found.gross()))
        .orElse("");
  }

  private void add(String template, Object... parts) {
    sentences.add(Text.format(template, parts));
  }
}
