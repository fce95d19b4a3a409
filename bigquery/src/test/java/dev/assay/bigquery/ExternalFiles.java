package dev.assay.bigquery;

import dev.assay.report.Json;
import dev.assay.sql.tree.Column;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.type.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** The table that a query's definition makes of files in a bucket. */
final class ExternalFiles {
  private ExternalFiles() {}

  /** Delimited files. Detection finds a header only above a column that is not all text. */
  static Warehouse.Stored read(Json files, Map<String, Warehouse.Stored> bucket) {
    Warehouse.Stored file = bucket.get(files.get("sourceUris").get(0).asText());
    List<String> names = file.schema().names();
    List<List<Object>> rows = new ArrayList<>(file.rows());
    if (files.get("csvOptions").get("skipLeadingRows").asText().equals("0")) {
      rows.add(List.copyOf(names));
    }
    if (files.has("schema")) {
      names =
          files.get("schema").get("fields").elements().stream()
              .map(field -> field.get("name").asText())
              .toList();
    } else if (file.rows().stream()
        .flatMap(List::stream)
        .noneMatch(cell -> cell.toString().matches("\\d+"))) {
      names = IntStream.range(0, names.size()).mapToObj(i -> "string_field_" + i).toList();
    }
    return new Warehouse.Stored(
        new Schema(names.stream().map(name -> new Column(name, Type.STRING)).toList()),
        rows,
        "",
        0,
        false);
  }
}
