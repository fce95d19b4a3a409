package dev.assay.check;

import dev.assay.destination.RunStopped;
import dev.assay.error.Place;
import dev.assay.report.Text;
import java.util.List;

/** A run that its checks have stopped, with their verdict. */
public final class ResultNotFit extends RunStopped {
  private static final long serialVersionUID = 1;
  private static final int SHOWN = 5;

  private final transient Verdict verdict;

  ResultNotFit(Place place, Verdict verdict) {
    super(place, problem(verdict));
    this.verdict = verdict;
  }

  public Verdict verdict() {
    return verdict;
  }

  private static Text problem(Verdict verdict) {
    List<Text> reasons =
        verdict.errors().stream()
            .limit(SHOWN)
            .map(reason -> Text.format("{}: {}.", reason.id(), reason.sentence()))
            .toList();
    return Text.format(
        "The result is not fit for {}. {}", verdict.purpose(), Text.join(" ", reasons));
  }
}
