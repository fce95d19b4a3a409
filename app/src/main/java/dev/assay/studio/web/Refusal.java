package dev.assay.studio.web;

import dev.assay.error.AssayException;
import dev.assay.error.Place;
import dev.assay.report.Json;
import java.util.Optional;

/** A failure that says where in a form it belongs, or that the user may overrule. */
public final class Refusal extends AssayException {
  private static final long serialVersionUID = 1;
  private final transient Json details;

  private Refusal(String problem, Json details) {
    super(problem);
    this.details = details;
  }

  public static Refusal of(String field, String problem) {
    return at(field, 0, Optional.empty(), problem);
  }

  /** In one of the inputs that have this name, and perhaps at a place in its text. */
  public static Refusal at(String field, int input, Optional<Place> place, String problem) {
    Json details = Json.object().put("field", field).put("input", input);
    place.ifPresent(found -> details.put("line", found.line()).put("column", found.column()));
    return new Refusal(problem, details);
  }

  /** For a failure whose place, if it has one, is in the field's own text. */
  public static Refusal inText(String field, AssayException failure) {
    return at(field, 0, failure.place(), Remedies.problem(failure));
  }

  static Refusal asking(String question, String answer) {
    return new Refusal(question, Json.object().put("question", question).put("answer", answer));
  }

  Json details() {
    return details;
  }
}
