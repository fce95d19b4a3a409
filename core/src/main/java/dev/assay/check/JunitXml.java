package dev.assay.check;

import dev.assay.report.Junit;
import java.util.List;

/** A verdict as a suite of tests, one a rule. */
public final class JunitXml {
  private JunitXml() {}

  static String of(Verdict verdict) {
    return Junit.xml(List.of(new Junit.Suite(verdict.purpose(), cases(verdict))));
  }

  public static List<Junit.Case> cases(Verdict verdict) {
    return verdict.rules().stream()
        .map(
            rule ->
                new Junit.Case(verdict.source(), rule.id(), ending(rule.status()), rule.message()))
        .toList();
  }

  private static Junit.Ending ending(Verdict.Status status) {
    return switch (status) {
      case FAILED -> Junit.Ending.FAILURE;
      case BROKEN -> Junit.Ending.ERROR;
      case UNTESTED, LEARNING -> Junit.Ending.SKIPPED;
      case WARNED, TOLERATED, ACCEPTED -> Junit.Ending.NOTED;
      case PASSED -> Junit.Ending.PASSED;
    };
  }
}
