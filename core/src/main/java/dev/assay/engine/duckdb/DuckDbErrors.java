package dev.assay.engine.duckdb;

import dev.assay.engine.EngineException;
import java.sql.SQLException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Turns DuckDB's errors into messages for people who did not write the SQL that it ran. */
final class DuckDbErrors {
  private static final Pattern CLASSIFIED =
      Pattern.compile("(?s)(?:.*Attempting to execute .*?Error: )?([A-Za-z ]+) Error: (.*)");

  private static final Pattern TOO_LARGE =
      Pattern.compile(
          "^Overflow in (HUGEINT|addition|subtraction|multiplication)|^(Type|Casting value) .* value is out of range");
  private static final Pattern NUMBER = Pattern.compile("(?<=value \"?)-?\\d[\\d.e+]*");

  private DuckDbErrors() {}

  static EngineException explain(SQLException failure) {
    String full = String.valueOf(failure.getMessage());
    Matcher matcher = CLASSIFIED.matcher(full);
    boolean classified = matcher.matches();
    String kind = classified ? matcher.group(1) : "";
    String detail = withoutSql(classified ? matcher.group(2) : full);
    if (kind.equals("INTERRUPT")) {
      return EngineException.cancelled();
    }
    if (detail.contains("No space left on device")) {
      return new EngineException(
          "The disk is full. Free some space, or set TMPDIR to a larger disk. " + detail,
          full,
          failure);
    }
    if (detail.startsWith("More than one row returned by a subquery")) {
      return new EngineException(
          "A subquery that stands for one value gave more than one row. Add LIMIT 1, or an aggregate.",
          full,
          failure);
    }
    if (TOO_LARGE.matcher(detail).find()) {
      Matcher number = NUMBER.matcher(detail);
      return new EngineException(
          "A number is too large for its type"
              + (number.find() ? ": " + number.group() : "")
              + ". Cast to a wider type first: NUMERIC, BIGNUMERIC (38 digits) or FLOAT64.",
          full,
          failure);
    }
    String problem =
        switch (kind) {
          case "Out of Memory" ->
              "The job needs more memory than it may use. Raise --memory, or narrow the job.";
          case "Binder", "Parser", "Catalog", "INTERNAL", "Not implemented" ->
              "The embedded engine cannot run this query: " + detail;
          default -> detail;
        };
    return new EngineException(problem, full, failure);
  }

  private static String withoutSql(String message) {
    String text =
        message.replaceFirst("(?s).*?(?:ValueException|UnsupportedOperationException): ", "");
    for (String tail :
        new String[] {"\n\nLINE ", "\nLINE ", "\n\nStack Trace", "\n\tCandidate", "\n\tat "}) {
      int start = text.indexOf(tail);
      text = start < 0 ? text : text.substring(0, start);
    }
    return text.strip();
  }
}
