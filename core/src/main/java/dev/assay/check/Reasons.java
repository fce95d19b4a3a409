package dev.assay.check;

import dev.assay.check.rule.Faults;
import dev.assay.check.rule.RowTest;
import dev.assay.check.rule.TableTest;
import dev.assay.report.Figures;
import dev.assay.report.Json;
import dev.assay.report.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Words what a test found as a reason. */
record Reasons(boolean hasMeasure) {
  /** The open rows of a test of single rows. */
  Reason open(RowTest test, FailedRows.Sums sums) {
    String column = test.column().orElse("");
    List<Text> examples = sums.examples().stream().map(cell -> Text.cell(column, cell)).toList();
    if (test.isCopy().isEmpty()) {
      return ofRows(test, sums.open(), "", examples, List.of());
    }
    List<String> parts = new ArrayList<>();
    words(sums.copies(), "exact copy").ifPresent(parts::add);
    words(sums.conflicts(), "different row").ifPresent(parts::add);
    List<Json> details =
        List.of(detail("exact_copies", sums.copies()), detail("conflicting", sums.conflicts()));
    return ofRows(test, sums.open(), " (" + String.join(", and ", parts) + ")", examples, details);
  }

  Reason accepted(RowTest test, RowSum sum) {
    return ofRows(test, sum, "", List.of(), List.of());
  }

  /** {@code sum} is of the table's rows that the faults cover. */
  Reason of(TableTest test, Faults faults, RowSum sum) {
    return new Reason(
        test.id(),
        test.kind(),
        Optional.empty(),
        test.settings().severity(),
        faults.count(),
        rows(faults, sum),
        money(sum).filter(money -> faults.rows().isPresent()),
        faults.sentence(),
        faults.examples(),
        faults.details(),
        faults.grossDifference(),
        List.of());
  }

  Acceptance acceptance(Decision decision, RowSum sum) {
    return new Acceptance(decision, Count.rows(sum.rows()), sum.rows(), money(sum));
  }

  Acceptance acceptance(Decision decision, Faults faults, RowSum sum) {
    Optional<Money> money = money(sum).filter(found -> faults.rows().isPresent());
    return new Acceptance(decision, faults.count(), rows(faults, sum), money);
  }

  /** What a query returns is listed with the failing rows, though it is no row of the table. */
  private static long rows(Faults faults, RowSum sum) {
    return faults.count().unit() == Count.Unit.RESULT ? faults.count().number() : sum.rows();
  }

  private Reason ofRows(
      RowTest test, RowSum sum, String parts, List<Text> examples, List<Json> details) {
    return new Reason(
        test.id(),
        test.kind(),
        test.column(),
        test.settings().severity(),
        Count.rows(sum.rows()),
        sum.rows(),
        money(sum),
        Text.format("In {}, {}{}", Figures.count(sum.rows(), "row"), test.clause(), parts),
        examples,
        details,
        Optional.empty(),
        List.of());
  }

  private Optional<String> words(RowSum part, String noun) {
    String amount = hasMeasure ? " for " + Figures.money(part.money().amount()) : "";
    return Optional.of(Figures.count(part.rows(), noun) + amount).filter(text -> part.rows() > 0);
  }

  private Json detail(String name, RowSum part) {
    Json json = Json.object().put("part", name).put("rows", part.rows());
    money(part).ifPresent(money -> money.addTo(json));
    return json;
  }

  private Optional<Money> money(RowSum sum) {
    return Optional.of(sum.money()).filter(money -> hasMeasure);
  }
}
