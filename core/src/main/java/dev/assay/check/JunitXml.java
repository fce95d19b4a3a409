package dev.assay.check;

import java.util.HashMap;
import java.util.Map;

/** A verdict in the form that CI servers show. */
final class JunitXml {
  private JunitXml() {}

  static String of(Verdict verdict) {
    StringBuilder cases = new StringBuilder();
    Map<String, Integer> counts = new HashMap<>();
    for (Verdict.RuleResult rule : verdict.rules()) {
      String element =
          switch (rule.status()) {
            case FAILED -> "failure";
            case BROKEN -> "error";
            case UNTESTED, LEARNING -> "skipped";
            case WARNED, TOLERATED, ACCEPTED -> "system-out";
            case PASSED -> "";
          };
      counts.merge(element, 1, Integer::sum);
      String message = escape(rule.message());
      cases
          .append("    <testcase classname=\"")
          .append(escape(verdict.source()))
          .append("\" name=\"")
          .append(escape(rule.id()));
      cases.append(
          element.isEmpty()
              ? "\"/>\n"
              : "\"><"
                  + element
                  + (element.equals("system-out") ? "" : " message=\"" + message + "\"")
                  + ">"
                  + message
                  + "</"
                  + element
                  + "></testcase>\n");
    }
    return "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n  <testsuite name=\""
        + escape(verdict.purpose())
        + "\" tests=\""
        + verdict.rules().size()
        + "\" failures=\""
        + counts.getOrDefault("failure", 0)
        + "\" errors=\""
        + counts.getOrDefault("error", 0)
        + "\" skipped=\""
        + counts.getOrDefault("skipped", 0)
        + "\">\n"
        + cases
        + "  </testsuite>\n</testsuites>\n";
  }

  private static String escape(String text) {
    return text.replaceAll("[\\p{Cntrl}\ufffe\uffff]", " ")
        .replace("&", "&amp;")
        .replace("<", "&lt;")
        .replace(">", "&gt;")
        .replace("\"", "&quot;");
  }
}
