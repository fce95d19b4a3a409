package dev.assay.query;

import dev.assay.engine.Row;
import dev.assay.engine.Rows;
import dev.assay.job.Job;
import dev.assay.report.Document;
import dev.assay.report.Figures;
import dev.assay.report.TableColumn;
import dev.assay.report.Text;
import dev.assay.report.Tone;
import dev.assay.sql.tree.Query;
import dev.assay.sql.type.Values;

/** The first rows of a result, for people. */
public record ResultTable(Rows rows, boolean more) {
  public static ResultTable of(Job job, Query query, int most) {
    Rows rows = job.engine().query(query.limited(most + 1L));
    return new ResultTable(
        new Rows(rows.schema(), rows.list().subList(0, Math.min(most, rows.size()))),
        rows.size() > most);
  }

  public Document document() {
    Document.Builder page =
        Document.builder()
            .table(
                rows.schema().columns().stream()
                    .map(
                        column ->
                            column.type().isNumber()
                                ? TableColumn.number(column.name())
                                : column.type().isTemporal()
                                    ? TableColumn.whole(column.name())
                                    : TableColumn.text(column.name()))
                    .toList());
    for (Row row : rows) {
      page.row(
          row.values().stream()
              .map(
                  value ->
                      value == null ? Text.of(Tone.MUTED, "NULL") : Text.of(Values.shown(value)))
              .toList());
    }
    return page.paragraph(
            Tone.MUTED,
            more
                ? "The first "
                    + Figures.count(rows.size(), "row")
                    + ". For all of them, use --format csv or -o."
                : Figures.count(rows.size(), "row"))
        .build();
  }
}
