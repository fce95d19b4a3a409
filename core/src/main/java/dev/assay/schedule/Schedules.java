package dev.assay.schedule;

import dev.assay.report.Document;
import dev.assay.report.Json;
import dev.assay.report.Report;
import dev.assay.report.TableColumn;
import dev.assay.report.Text;
import dev.assay.report.Tone;
import java.time.LocalDateTime;
import java.util.List;

/** The schedules of a workspace, as they stand. */
public record Schedules(List<Schedule> list) implements Report {

  @Override
  public Json json() {
    return Json.array(list, Schedule::json);
  }

  @Override
  public Document document() {
    if (list.isEmpty()) {
      return Document.builder()
          .paragraph(
              "Nothing is scheduled. Add a recipe, checks file or source with assay schedule add.")
          .build();
    }
    Document.Builder page =
        Document.builder()
            .table(
                TableColumn.cut("name"),
                TableColumn.whole("job"),
                TableColumn.whole("cron"),
                TableColumn.whole("next"),
                TableColumn.text(""));
    list.forEach(
        each ->
            page.row(
                each.name(),
                each.job(),
                each.cron().expression(),
                each.paused()
                    ? ""
                    : LocalDateTime.ofInstant(each.next(), each.cron().zone())
                            .toString()
                            .replace('T', ' ')
                        + " "
                        + each.cron().zone(),
                Text.of(Tone.BAD, each.problem())));
    return page.build();
  }
}
