package dev.assay.recipe.importing;

import dev.assay.recipe.importing.Preparation.ImportedStep;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;

/** The pipe operators that a verb does just the same as. */
final class PipeOperators {
  private PipeOperators() {}

  static Optional<ImportedStep> step(SqlText operator, String why) {
    SqlText rest = operator.afterKeyword();
    BiFunction<String, Optional<?>, Optional<ImportedStep>> step =
        (verb, value) -> value.map(found -> new ImportedStep(verb, found, why));
    return switch (operator.keyword()) {
      case "WHERE" ->
          step.apply(
              operator.pieces().contains(SqlxTemplates.VALIDATION) ? "validate" : "filter",
              Optional.of(rest.toString()));
      case "SET" -> step.apply("set", all(rest, PipeOperators::assignment));
      case "EXTEND" -> step.apply("set", all(rest, PipeOperators::aliased));
      case "RENAME" -> step.apply("rename", all(rest, PipeOperators::renaming));
      case "DROP" -> step.apply("drop", names(rest));
      case "SELECT" -> step.apply("keep", names(rest));
      case "DISTINCT" -> step.apply("dedupe", Optional.of(Map.of()));
      case "AGGREGATE" -> step.apply("aggregate", aggregate(rest));
      default -> Optional.empty();
    };
  }

  /** The columns, in lower case, that an operator sets, drops or renames. */
  static List<String> changedBy(SqlText operator) {
    return operator.keyword().matches("SET|DROP|RENAME")
        ? operator.afterKeyword().split(",").stream()
            .map(item -> SqlText.key(item.words().get(0)))
            .toList()
        : List.of();
  }

  private static Optional<List<String>> names(SqlText list) {
    List<Optional<String>> names = list.split(",").stream().map(SqlText::name).toList();
    return names.contains(Optional.<String>empty())
        ? Optional.empty()
        : Optional.of(names.stream().map(Optional::orElseThrow).toList());
  }

  /** Each item of a list as a key and its value; empty unless all can be. */
  private static Optional<Map<String, String>> all(
      SqlText list, Function<SqlText, Optional<Map.Entry<String, String>>> reader) {
    Map<String, String> values = new LinkedHashMap<>();
    for (SqlText item : list.split(",")) {
      Optional<Map.Entry<String, String>> read = reader.apply(item);
      if (read.isEmpty() || values.put(read.get().getKey(), read.get().getValue()) != null) {
        return Optional.empty();
      }
    }
    return Optional.of(values);
  }

  private static Optional<Map.Entry<String, String>> assignment(SqlText item) {
    SqlText column = item.split("=").get(0);
    SqlText value =
        new SqlText(item.pieces().subList(column.pieces().size() + 1, item.pieces().size()));
    return column.name().map(name -> Map.entry(name, value.toString()));
  }

  private static Optional<Map.Entry<String, String>> aliased(SqlText item) {
    List<SqlText> sides = item.split("AS");
    return sides.size() == 2
        ? sides.get(1).name().map(name -> Map.entry(name, sides.get(0).toString()))
        : Optional.empty();
  }

  private static Optional<Map.Entry<String, String>> renaming(SqlText item) {
    List<String> words = item.words();
    return SqlText.of(words.get(0))
        .name()
        .flatMap(
            old ->
                SqlText.of(words.get(words.size() - 1)).name().map(name -> Map.entry(old, name)));
  }

  private static Optional<Map<String, Object>> aggregate(SqlText rest) {
    List<SqlText> halves = rest.split("GROUP");
    Map<String, Object> step = new LinkedHashMap<>();
    if (halves.size() == 2) {
      List<Object> keys = new ArrayList<>();
      for (SqlText key : halves.get(1).afterKeyword().split(",")) {
        Optional<Object> read =
            key.name()
                .<Object>map(name -> name)
                .or(() -> aliased(key).map(each -> Map.ofEntries(each)));
        if (read.isEmpty() || !halves.get(1).keyword().equals("BY")) {
          return Optional.empty();
        }
        keys.add(read.get());
      }
      step.put("by", keys);
    }
    if (halves.get(0).words().isEmpty()) {
      return Optional.of(step);
    }
    return all(halves.get(0), PipeOperators::aliased)
        .map(
            values -> {
              step.put("set", values);
              return step;
            });
  }
}
