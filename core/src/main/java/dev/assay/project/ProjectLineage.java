package dev.assay.project;

import static java.util.stream.Collectors.joining;

import dev.assay.error.AssayException;
import dev.assay.report.Document;
import dev.assay.report.Figures;
import dev.assay.report.Json;
import dev.assay.report.Report;
import dev.assay.report.TableColumn;
import dev.assay.report.Tone;
import dev.assay.sql.tree.Schema;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Where a project's columns and measures come from.
 *
 * @param links in the order of the build
 * @param unknown the files that cannot be traced until they, or their inputs, are mended or built
 */
public record ProjectLineage(List<Link> links, List<String> unknown) implements Report {
  /** A file computes one column from others. */
  public record Link(String file, ColumnRef column, List<ColumnRef> from) {}

  /** The columns of the project's own sources that the values of a column are computed from. */
  public List<ColumnRef> sourcesOf(ColumnRef column) {
    return sources(column, new HashSet<>()).distinct().toList();
  }

  private Stream<ColumnRef> sources(ColumnRef column, Set<ColumnRef> seen) {
    Optional<Link> link = links.stream().filter(each -> each.column().isSame(column)).findFirst();
    if (link.isEmpty()) {
      return Stream.of(column);
    }
    return link.get().from().stream().filter(seen::add).toList().stream()
        .flatMap(earlier -> sources(earlier, seen));
  }

  /**
   * The columns and measures that are computed from a column. Where it decides which rows a table
   * has, that table's {@link ColumnRef#ROWS} are among them, and so are those of its readers.
   */
  public List<ColumnRef> touchedBy(ColumnRef column) {
    List<ColumnRef> touched = new ArrayList<>(List.of(column));
    for (Link link : links) {
      if (link.from().stream().anyMatch(input -> touched.stream().anyMatch(input::isSame))) {
        touched.add(link.column());
      }
    }
    return List.copyOf(touched.subList(1, touched.size()));
  }

  /**
   * Just what feeds, and what is fed by, a {@code TABLE}, a {@code COLUMN} or {@code TABLE:COLUMN}.
   */
  public ProjectLineage around(String name) {
    List<ColumnRef> all =
        links.stream()
            .flatMap(link -> Stream.concat(Stream.of(link.column()), link.from().stream()))
            .distinct()
            .toList();
    List<ColumnRef> named =
        all.stream()
            .filter(
                each ->
                    Stream.of(each.toString(), each.table(), each.column())
                        .anyMatch(name::equalsIgnoreCase))
            .toList();
    if (named.isEmpty()) {
      throw new AssayException(
          "The project has no table, column or measure "
              + name
              + "."
              + Schema.hint(name, all.stream().map(ColumnRef::toString).toList()));
    }
    Set<ColumnRef> kept = new HashSet<>(named);
    for (int i = links.size() - 1; i >= 0; i--) {
      if (kept.contains(links.get(i).column())) {
        kept.addAll(links.get(i).from());
      }
    }
    named.forEach(column -> kept.addAll(touchedBy(column)));
    return new ProjectLineage(
        links.stream().filter(link -> kept.contains(link.column())).toList(), unknown);
  }

  @Override
  public Json json() {
    return Json.object()
        .put(
            "columns",
            Json.array(
                links,
                link ->
                    link.column()
                        .json()
                        .put("file", link.file())
                        .put("from", Json.array(link.from(), ColumnRef::json))
                        .put("sources", Json.array(sourcesOf(link.column()), ColumnRef::json))))
        .put("unknown", unknown);
  }

  @Override
  public Document document() {
    Document.Builder page = Document.builder();
    String table = "";
    for (Link link : links) {
      if (!link.column().table().equals(table)) {
        table = link.column().table();
        page.heading(table.equals(link.file()) ? table : table + ", written by " + link.file())
            .table(
                TableColumn.whole("column"), TableColumn.text("from"), TableColumn.text("sources"));
      }
      page.row(link.column().column(), listed(link.from()), listed(sourcesOf(link.column())));
    }
    if (!unknown.isEmpty()) {
      page.item(
          Tone.WARNING, "Not traced: " + Figures.list(unknown) + ". Build the project first.");
    }
    return page.build();
  }

  /** Each table once, with its columns. */
  static String listed(List<ColumnRef> columns) {
    return columns.stream()
        .collect(
            Collectors.groupingBy(
                ColumnRef::table,
                LinkedHashMap::new,
                Collectors.mapping(ColumnRef::column, joining(", "))))
        .entrySet()
        .stream()
        .map(table -> table.getKey() + ": " + table.getValue())
        .collect(joining("; "));
  }
}
