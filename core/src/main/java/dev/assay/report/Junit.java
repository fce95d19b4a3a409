package dev.assay.report;

import static java.util.stream.Collectors.joining;

import java.util.List;

/** Results in the form that CI servers show. */
public final class Junit {
  private Junit() {}

  /** How a case ended, by the element that says so. */
  public enum Ending {
    PASSED(""),
    NOTED("system-out"),
    SKIPPED("skipped"),
    FAILURE("failure"),
    ERROR("error");

    private final String element;

    Ending(String element) {
      this.element = element;
    }
  }

  /** One test. CI servers group tests by {@code subject}. */
  public record Case(String subject, String name, Ending ending, String message) {}

  public record Suite(String name, List<Case> cases) {
    private long count(Ending ending) {
      return cases.stream().filter(each -> each.ending() == ending).count();
    }
  }

  public static String xml(List<Suite> suites) {
    return suites.stream()
        .map(Junit::xml)
        .collect(
            joining(
                "",
                "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n",
                "</testsuites>\n"));
  }

  private static String xml(Suite suite) {
    return "  <testsuite name=\"%s\" tests=\"%s\" failures=\"%s\" errors=\"%s\" skipped=\"%s\">\n%s  </testsuite>\n"
        .formatted(
            escape(suite.name()),
            suite.cases().size(),
            suite.count(Ending.FAILURE),
            suite.count(Ending.ERROR),
            suite.count(Ending.SKIPPED),
            suite.cases().stream().map(Junit::xml).collect(joining()));
  }

  private static String xml(Case test) {
    String head =
        "    <testcase classname=\"%s\" name=\"%s\""
            .formatted(escape(test.subject()), escape(test.name()));
    if (test.ending() == Ending.PASSED) {
      return head + "/>\n";
    }
    String message = escape(test.message());
    String attribute = test.ending() == Ending.NOTED ? "" : " message=\"" + message + "\"";
    return head
        + "><%1$s%2$s>%3$s</%1$s></testcase>\n"
            .formatted(test.ending().element, attribute, message);
  }

  private static String escape(String text) {
    return text.replaceAll("[\\p{Cntrl}\ufffe\uffff]", " ")
        .replace("&", "&amp;")
        .replace("<", "&lt;")
        .replace(">", "&gt;")
        .replace("\"", "&quot;");
  }
}
