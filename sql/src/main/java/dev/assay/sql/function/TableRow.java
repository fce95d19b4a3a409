package dev.assay.sql.function;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;

/**
 * One line of a function table: {@code NAMES(parameters) -> result traits ;; body}. A dialect's
 * table has no results.
 *
 * @param family the heading above it
 */
public record TableRow(
    String family, List<String> names, String parameters, String result, String body) {
  private static final String BODY = " ;; ";

  /** The table {@code functions.txt} that lies beside a class. */
  public static List<TableRow> beside(Class<?> owner) {
    List<TableRow> rows = new ArrayList<>();
    try (BufferedReader lines =
        new BufferedReader(
            new InputStreamReader(
                requireNonNull(owner.getResourceAsStream("functions.txt")), UTF_8))) {
      String family = "";
      for (String line = lines.readLine(); line != null; line = lines.readLine()) {
        if (line.startsWith("## ")) {
          family = line.substring(3);
        } else if (!line.isEmpty() && !line.startsWith("#")) {
          rows.add(parse(family, line));
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return rows;
  }

  private static TableRow parse(String family, String line) {
    int body = line.indexOf(BODY);
    String head = body < 0 ? line : line.substring(0, body);
    int open = head.indexOf('(');
    int close = head.lastIndexOf(')');
    return new TableRow(
        family,
        List.of(head.substring(0, open).split(" ")),
        head.substring(open + 1, close),
        head.substring(close + 1).replace(" -> ", ""),
        body < 0 ? "" : line.substring(body + BODY.length()));
  }

  public String key(String name) {
    return name + "(" + parameters + ")";
  }
}
