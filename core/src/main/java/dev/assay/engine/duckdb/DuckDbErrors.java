package dev.assay.engine.duckdb;

import dev.assay.engine.EngineException;
import dev.assay.engine.EngineException.Failure;
import dev.assay.error.Remedy;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The one place that reads DuckDB's errors. Its messages are for people who did not write the SQL.
 */
final class DuckDbErrors {
  private static final Pattern CLASSIFIED =
      Pattern.compile("(?s)(?:[^\\[]*?Attempting to execute .*?Error: )?([A-Za-z ]+) Error: (.*)");
  private static final Pattern FROM_JAVA = Pattern.compile("(?s)[^\\[]*?ValueException: (.*)");
  private static final Pattern TOO_LARGE =
      Pattern.compile(
          "^Overflow in (HUGEINT|addition|subtraction|multiplication|negation)|^(Type|Casting value) .* value is out of range");
  private static final Pattern NUMBER = Pattern.compile("(?<=value \"?)-?\\d[\\d.e+]*");
  private static final Pattern FAILED_WRITE =
      Pattern.compile(
          "(?s).*(?:Could not write|Could not fsync|Cannot open) file .*\": ([^\"]+).*");
  private static final Map<String, String> OPERATORS =
      Map.of("addition", "$+", "subtraction", "$-", "multiplication", "$*", "negation", "$NEGATE");

  private DuckDbErrors() {}

  static EngineException explain(SQLException error) {
    String full = String.valueOf(error.getMessage());
    Matcher classified = CLASSIFIED.matcher(full);
    String kind = classified.matches() ? classified.group(1) : "";
    String detail = withoutSql(kind.isEmpty() ? full : classified.group(2));
    return kind.equals("INTERRUPT")
        ? EngineException.cancelled()
        : EngineException.raised(detail, error).orElseGet(() -> ofItsOwn(kind, detail, error));
  }

  private static EngineException ofItsOwn(String kind, String detail, SQLException error) {
    Matcher write = FAILED_WRITE.matcher(detail);
    Matcher large = TOO_LARGE.matcher(detail);
    if (detail.contains("No space left on device")) {
      return new EngineException(
          Failure.WRITE,
          "The disk is full. Free some space, or set TMPDIR to a larger disk.",
          error);
    } else if (write.matches() && (kind.equals("IO") || detail.contains("Async write"))) {
      return new EngineException(Failure.WRITE, write.group(1).strip(), error);
    } else if (detail.startsWith("More than one row returned by a subquery")) {
      return EngineException.ofFunctions(
          List.of("SCALAR"),
          "A subquery that stands for one value gave more than one row. Add LIMIT 1, or an aggregate.",
          error);
    } else if (large.find()) {
      Matcher number = NUMBER.matcher(detail);
      return EngineException.ofFunctions(
          List.of(OPERATORS.getOrDefault(String.valueOf(large.group(1)), "SUM")),
          "A number is too large for its type"
              + (number.find() ? ": " + number.group() : "")
              + ". Cast to a wider type first: NUMERIC, BIGNUMERIC (38 digits) or FLOAT64.",
          error);
    }
    return switch (kind) {
      case "Out of Memory" ->
          new EngineException(Failure.OTHER, "The job needs more memory than it may use.", error)
              .advising(Remedy.Kind.MEMORY, "Raise --memory, or narrow the job.");
      case "Binder", "Parser", "Catalog", "INTERNAL", "Not implemented" ->
          new EngineException(
              Failure.OTHER, "The embedded engine cannot run this query: " + detail, error);
      default ->
          new EngineException(
              detail.contains("CSV") || detail.contains("Invalid unicode")
                  ? Failure.UNTIDY
                  : Failure.OTHER,
              detail,
              error);
    };
  }

  private static String withoutSql(String message) {
    Matcher java = FROM_JAVA.matcher(message);
    String text = java.matches() ? java.group(1) : message;
    for (String tail :
        List.of("\n\nLINE ", "\nLINE ", "\n\nStack Trace", "\n\tCandidate", "\n\tat ")) {
      int start = text.indexOf(tail);
      text = start < 0 ? text : text.substring(0, start);
    }
    return text.strip();
  }
}
