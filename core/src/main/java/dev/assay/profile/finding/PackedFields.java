package dev.assay.profile.finding;

import dev.assay.profile.finding.text.Packing;
import dev.assay.profile.finding.text.SpellingGroups;
import dev.assay.profile.finding.text.ValueCounts;
import dev.assay.report.Figures;
import dev.assay.spelling.Quantity;
import dev.assay.sql.Sql;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Columns that pack several fields into one cell, and what is wrong within the fields. */
final class PackedFields implements Detector.OfText {
  @Override
  public void search(InspectedTable table, InspectedColumn column, ValueCounts values) {
    Packing packing = column.isStructured() ? null : Packing.of(values).orElse(null);
    if (packing == null) {
      return;
    }
    List<Map<String, Object>> parts = new ArrayList<>();
    for (int i = 0; i < packing.parts().size(); i++) {
      parts.add(describe("part " + (i + 1), packing.parts().get(i)));
      spellings(table, column, packing, i);
    }
    table.report(
        new Candidate(FindingKind.PACKED, column, column.isFilled())
            .counted(column.filled())
            .examples(values.values())
            .details(parts)
            .saying(
                rows ->
                    column.name()
                        + " packs "
                        + parts.size()
                        + " fields into each cell, parted by "
                        + Wording.quoted(packing.delimiter())
                        + ", as in "
                        + Wording.quoted(values.top())
                        + "."));
  }

  /** A small profile of one field, from the sample. */
  static Map<String, Object> describe(String name, ValueCounts field) {
    Map<String, Object> profile = new LinkedHashMap<>();
    profile.put("field", name);
    profile.put(
        "kind", field.mostly(value -> Quantity.read(value).isPresent()) ? "number" : "text");
    profile.put("values_seen", field.total());
    profile.put("distinct_seen", field.size());
    profile.put("top", field.top(5));
    return profile;
  }

  private static void spellings(
      InspectedTable table, InspectedColumn column, Packing packing, int index) {
    ValueCounts field = packing.parts().get(index);
    List<List<String>> clusters =
        field.size() * 5L > field.total() ? List.of() : SpellingGroups.clusters(field);
    if (clusters.isEmpty()) {
      return;
    }
    List<String> lesser = clusters.stream().flatMap(cluster -> cluster.stream().skip(1)).toList();
    List<String> largest = Collections.max(clusters, Comparator.comparingInt(List::size));
    table.report(
        new Candidate(
                FindingKind.SPELLING_VARIANTS,
                column,
                Sql.expr("{0} IN ({1})", packing.part(column.expr(), index), lesser))
            .countedBy(
                packing.delimiter().length() > 1
                    ? Sql.expr("{0} IN ({1})", packing.part(column.expr(), index), lesser)
                    : packing.hasPart(column.expr(), index, lesser))
            .about(column.name() + "." + (index + 1))
            .examples(largest)
            .details(
                clusters.stream()
                    .map(cluster -> Map.<String, Object>of("spellings", cluster))
                    .toList())
            .inRows(
                "part "
                    + (index + 1)
                    + " of "
                    + column.name()
                    + " is another spelling of one of its values: "
                    + Wording.values(largest)
                    + " are one"
                    + (clusters.size() == 1
                        ? ""
                        : ", and "
                            + Figures.count(clusters.size() - 1, "more group")
                            + " likewise")));
  }
}
