package dev.assay.studio.page;

import dev.assay.recipe.Preview;
import dev.assay.report.Figures;
import dev.assay.source.ReadOptions;
import dev.assay.source.Reading;
import dev.assay.sql.tree.Column;
import dev.assay.sql.tree.Schema;
import dev.assay.studio.form.FileForms;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/**
 * What a source gives with the options that the reading form has.
 *
 * @param found the options that were used, whether given or worked out
 * @param before what it gives without the form's changes; empty if it cannot be read so
 */
public record ReadingPreview(
    Reading reading, ReadOptions given, ReadOptions found, Preview rows, Optional<Preview> before) {
  /** What was worked out for an option that was left blank; else nothing. */
  public String detected(String option) {
    Object value = FileForms.reading(found).get(option);
    return value == null || given.written().containsKey(option) ? "" : value.toString();
  }

  /** Whether an option means anything for a file of this format. */
  public boolean applies(String option) {
    boolean cells = found.header().isPresent();
    boolean text = found.encoding().isPresent();
    return given.written().containsKey(option)
        || switch (option) {
          case "sheet" -> found.sheet().isPresent();
          case "records" -> found.records().isPresent();
          case "encoding" -> text;
          case "delimiter", "quote" -> text && cells;
          case "header", "skip", "header-rows", "table-number" -> cells;
          default -> true;
        };
  }

  /** Whether the form's changes give a cell, by its position, another value. */
  public boolean changes(int row, int column) {
    return before
        .filter(
            old -> old.schema().names().equals(rows.schema().names()) && row < old.rows().size())
        .filter(
            old ->
                !Objects.equals(
                    old.rows().get(row).cells().get(column),
                    rows.rows().get(row).cells().get(column)))
        .isPresent();
  }

  /** How the table differs from the one that is open, a sentence each. */
  public List<String> changes() {
    if (before.isEmpty()) {
      return List.of();
    }
    Preview old = before.get();
    List<String> changes = new ArrayList<>();
    if (old.whole() && rows.whole() && old.rowsOut() != rows.rowsOut()) {
      changes.add(
          Figures.count(rows.rowsOut(), "row")
              + " instead of "
              + Figures.count(old.rowsOut())
              + ".");
    }
    lacking(rows.schema(), old.schema()).ifPresent(names -> changes.add("New: " + names + "."));
    lacking(old.schema(), rows.schema()).ifPresent(names -> changes.add("Gone: " + names + "."));
    for (Column column : rows.schema().columns()) {
      old.schema()
          .find(column.name())
          .filter(was -> !was.type().sameAs(column.type()))
          .ifPresent(
              was ->
                  changes.add(
                      column.name() + " is " + column.type() + " instead of " + was.type() + "."));
    }
    return changes;
  }

  private static Optional<String> lacking(Schema these, Schema others) {
    List<String> names =
        these.names().stream().filter(name -> others.find(name).isEmpty()).toList();
    return Optional.of(names)
        .filter(found -> !found.isEmpty())
        .map(found -> Figures.list(found, 6));
  }
}
