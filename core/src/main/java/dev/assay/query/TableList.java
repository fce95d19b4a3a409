package dev.assay.query;

import dev.assay.connector.ListedTable;
import dev.assay.job.Job;
import dev.assay.job.Verifier;
import dev.assay.report.Document;
import dev.assay.report.Json;
import dev.assay.report.Report;
import dev.assay.report.TableColumn;
import dev.assay.session.Session;
import dev.assay.source.Locations;
import dev.assay.source.SourceSpec;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.type.Values;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;

/** The tables and views of a workspace or a database. */
public record TableList(List<ListedTable> relations) implements Report {
  /** One table's columns and types. */
  public record Description(String name, Schema schema, Optional<String> query) implements Report {
    public static Description of(Session session, SourceSpec spec) {
      Job job = Job.start(session);
      Schema schema =
          job.read(
              () ->
                  Sql.schemaOf(
                      new Verifier(job)
                          .verified(
                              () ->
                                  Sql.query(
                                      "SELECT * FROM {0}", job.catalog().open(spec).table()))));
      return new Description(
          spec.location(),
          schema,
          session
              .folder()
              .workspace()
              .filter(found -> !Locations.namesFiles(spec))
              .flatMap(workspace -> workspace.relations().find(spec.location(), session.now()))
              .map(relation -> relation.definition().get("query").textOrNull()));
    }

    @Override
    public Document document() {
      Document.Builder page =
          Document.builder().title(name).table(TableColumn.cut("column"), TableColumn.text("type"));
      schema.columns().forEach(column -> page.row(column.name(), column.type()));
      query.ifPresent(text -> page.code("sql", text));
      return page.build();
    }

    @Override
    public Json json() {
      return Json.object()
          .put("name", name)
          .put(
              "columns",
              Json.array(
                  schema.columns(),
                  column ->
                      Json.object()
                          .put("name", column.name())
                          .put("type", column.type().toString())))
          .putIfPresent("query", query.orElse(null));
    }
  }

  public static TableList of(Session session) {
    return new TableList(
        session
            .folder()
            .workspace()
            .map(workspace -> workspace.relations().list(session.now()))
            .orElse(List.of())
            .stream()
            .map(
                relation ->
                    new ListedTable(relation.name(), relation.kind().words(), relation.expires()))
            .toList());
  }

  @Override
  public Document document() {
    if (relations.isEmpty()) {
      return Document.builder()
          .paragraph(
              "There are no tables yet. Make one with assay sql \"CREATE TABLE name AS ...\".")
          .build();
    }
    Document.Builder page =
        Document.builder()
            .table(
                TableColumn.whole("name"), TableColumn.whole("kind"), TableColumn.whole("expires"));
    relations.forEach(
        relation ->
            page.row(
                relation.name(),
                relation.kind(),
                relation
                    .expires()
                    .map(time -> Values.text(time.truncatedTo(ChronoUnit.SECONDS)))
                    .orElse("")));
    return page.build();
  }

  @Override
  public Json json() {
    return Json.array(
        relations,
        relation ->
            Json.object()
                .put("name", relation.name())
                .put("kind", relation.kind())
                .put("expires", relation.expires().map(Values::text).orElse(null)));
  }
}
