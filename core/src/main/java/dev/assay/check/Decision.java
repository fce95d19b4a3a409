package dev.assay.check;

import dev.assay.error.AssayException;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Expr;
import dev.assay.yaml.YamlNode;
import java.time.LocalDate;
import java.time.format.DateTimeParseException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What the data's owner said about a finding, and the rows that it covers: all, if it names none.
 */
public record Decision(
    String finding,
    String why,
    Optional<String> by,
    Optional<LocalDate> date,
    Optional<Expr> accept,
    Optional<LocalDate> until) {
  static List<Decision> listIn(YamlNode root) {
    return root.find("decisions").map(YamlNode::items).orElse(List.of()).stream()
        .map(Decision::read)
        .toList();
  }

  private static Decision read(YamlNode node) {
    node.allowKeys("finding", "why", "by", "date", "accept", "until");
    return new Decision(
        node.get("finding").text(),
        node.get("why").text(),
        node.find("by").map(YamlNode::text),
        node.find("date").map(day -> day.placing(() -> day(day.text()))),
        node.find("accept").map(YamlNode::expr),
        node.find("until").map(day -> day.placing(() -> day(day.text()))));
  }

  public static LocalDate day(String text) {
    try {
      return LocalDate.parse(text);
    } catch (DateTimeParseException e) {
      throw new AssayException("'" + text + "' is not a date. Write it as 2026-10-13.", e);
    }
  }

  boolean holdsOn(LocalDate today) {
    return until.filter(today::isAfter).isEmpty();
  }

  /** Whether another says the same, wherever its condition was written. */
  boolean saysTheSameAs(Decision other) {
    return written().equals(other.written());
  }

  /** The entry for a checks file. */
  Map<String, Object> written() {
    Map<String, Object> fields = new LinkedHashMap<>();
    fields.put("finding", finding);
    accept.ifPresent(condition -> fields.put("accept", Sql.text(condition)));
    fields.put("why", why);
    by.ifPresent(name -> fields.put("by", name));
    date.ifPresent(day -> fields.put("date", day));
    until.ifPresent(day -> fields.put("until", day));
    return fields;
  }
}
