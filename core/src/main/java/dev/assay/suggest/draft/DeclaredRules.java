package dev.assay.suggest.draft;

import dev.assay.source.Constraints;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** What a database table's own keys and constraints put into a draft of checks. */
record DeclaredRules(Constraints constraints, Path file) {
  /** The terms of a column's entry that are declared, and so replace those that were guessed. */
  Map<String, Object> ofColumn(String column) {
    Map<String, Object> terms = new LinkedHashMap<>();
    if (constraints.required().contains(column)) {
      terms.put("required", true);
    }
    if (constraints.unique().contains(List.of(column))) {
      terms.put("unique", true);
    }
    Optional.ofNullable(constraints.allowed().get(column))
        .ifPresent(values -> terms.put("in", values));
    constraints.references().stream()
        .filter(key -> key.columns().equals(List.of(column)))
        .findFirst()
        .ifPresent(key -> terms.put("references", target(key)));
    return terms;
  }

  /** The rules for constraints on several columns. */
  Stream<Map<String, Object>> ofTable() {
    return Stream.concat(
        constraints.unique().stream()
            .filter(columns -> columns.size() > 1)
            .map(
                columns ->
                    ChecksDraft.rule("unique_" + String.join("_", columns), "unique", columns)),
        constraints.references().stream()
            .filter(key -> key.columns().size() > 1)
            .map(this::references));
  }

  private Map<String, Object> references(Constraints.ForeignKey key) {
    Map<String, Object> terms = new LinkedHashMap<>(Map.of("by", key.columns()));
    terms.put("with", DraftSource.locationFrom(file, key.table()));
    terms.put("with_by", key.theirs());
    return ChecksDraft.rule("known_" + String.join("_", key.columns()), "references", terms);
  }

  private Map<String, Object> target(Constraints.ForeignKey key) {
    Map<String, Object> target =
        new LinkedHashMap<>(Map.of("source", DraftSource.locationFrom(file, key.table())));
    target.put("column", key.theirs().get(0));
    return target;
  }
}
