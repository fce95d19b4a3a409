package dev.assay.alert;

import dev.assay.report.Figures;
import dev.assay.report.Json;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;

/**
 * How a job ended, in words and figures that quote no cell.
 *
 * @param job check, run, profile or build
 * @param status {@code fit} and {@code done} are well, and any other is not
 * @param lines sentences about the job as a whole, such as its total or its error
 */
public record Alert(
    String name, String job, String status, LocalDate day, List<String> lines, List<Item> reasons) {
  private static final int MOST_REASONS = 15;

  /**
   * One reason of a verdict.
   *
   * @param words its count and money, and what is wrong if that quotes nothing
   * @param figures the same for programs
   */
  public record Item(String id, boolean isError, String words, Json figures) {}

  public boolean isWell() {
    return status.equals("fit") || status.equals("done");
  }

  /** What must differ for an alert to be sent again: the status, or which rules fail. */
  String state() {
    return status + reasons.stream().filter(Item::isError).map(Item::id).sorted().toList();
  }

  /** An alert that is well is only ever sent as a recovery. */
  String title() {
    String ending =
        switch (status) {
          case "fit" -> "has recovered, and is fit again";
          case "done" -> "has recovered, and is done";
          case "not fit" -> "is not fit";
          case "stopped" -> "was stopped";
          default -> "ended with status '" + status + "'";
        };
    return "Assay: " + name + " " + ending + " (" + day + ")";
  }

  List<String> body() {
    List<String> body = new ArrayList<>(lines);
    reasons.stream()
        .limit(MOST_REASONS)
        .forEach(
            each ->
                body.add(
                    "• " + each.id() + (each.isError() ? "" : " (warning)") + ": " + each.words()));
    if (reasons.size() > MOST_REASONS) {
      body.add("And " + Figures.count(reasons.size() - MOST_REASONS, "more reason") + ".");
    }
    return body;
  }

  String text() {
    return title() + "\n" + String.join("\n", body());
  }
}
