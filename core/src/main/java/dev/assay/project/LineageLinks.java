package dev.assay.project;

import dev.assay.sql.analysis.Read;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Turns what each file reads into links between the project's columns. */
final class LineageLinks {
  private LineageLinks() {}

  static ProjectLineage of(List<Member> members, Preflight preflight) {
    List<ProjectLineage.Link> links = new ArrayList<>();
    for (Member member : members) {
      preflight.of(member).ifPresent(checked -> add(member, checked, links));
    }
    return new ProjectLineage(
        links,
        members.stream()
            .filter(member -> preflight.of(member).isEmpty())
            .map(member -> member.name)
            .toList());
  }

  private static void add(
      Member member, ProjectFile.Checked checked, List<ProjectLineage.Link> links) {
    for (ProjectFile.Product product : checked.products()) {
      String table =
          member.writes.stream()
              .filter(written -> written.spec().location().equals(product.table().location()))
              .findFirst()
              .orElseThrow()
              .name();
      List<String> names = product.schema().names();
      for (int i = 0; i < names.size(); i++) {
        links.add(link(member, new ColumnRef(table, names.get(i)), product.columns().get(i)));
      }
      Set<Read> rows = new LinkedHashSet<>(product.rows());
      member.reads.stream()
          .filter(
              read ->
                  member.writers.stream()
                      .flatMap(writer -> writer.writes.stream())
                      .anyMatch(read::covers))
          .forEach(read -> rows.add(new Read(read.spec().location(), ColumnRef.ROWS)));
      links.add(link(member, new ColumnRef(table, ColumnRef.ROWS), rows));
    }
    checked
        .figures()
        .forEach(
            figure ->
                links.add(
                    link(member, new ColumnRef(member.name, figure.name()), figure.inputs())));
  }

  /** What lies behind a view is left to the file that makes the view. */
  private static ProjectLineage.Link link(Member member, ColumnRef to, Set<Read> inputs) {
    List<ColumnRef> from = new ArrayList<>();
    for (Read read : inputs) {
      member.reads.stream()
          .filter(table -> table.spec().location().equals(read.table()))
          .limit(1)
          .flatMap(table -> namesOf(table, member).stream())
          .forEach(name -> from.add(new ColumnRef(name, read.column())));
    }
    return new ProjectLineage.Link(member.name, to, from.stream().distinct().toList());
  }

  /** A table that is read, by the names that its writers give it; by its own if it has none. */
  static List<String> namesOf(TableRef read, Member reader) {
    List<String> written =
        reader.writers.stream()
            .flatMap(writer -> writer.writes.stream())
            .filter(read::covers)
            .map(TableRef::name)
            .toList();
    return written.isEmpty() ? List.of(read.name()) : written;
  }
}
