package dev.assay.source.json;

import dev.assay.report.Figures;
import dev.assay.source.ReadOptions;
import dev.assay.source.Scratch;
import dev.assay.source.TextPart;
import dev.assay.source.file.InputFile;
import dev.assay.source.layout.HeaderNames;
import dev.assay.source.layout.LineTally;
import dev.assay.source.layout.Punctuation;
import dev.assay.spelling.SerialDates.DayZero;
import dev.assay.sql.tree.Column;
import dev.assay.sql.type.Type;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Reads JSON files into one shape. What is learned late, such as a mixed type, takes one more pass.
 */
final class JsonFiles {
  private record Copy(InputFile file, Path path, LineTally tally, ReadOptions layout) {}

  private final ReadOptions options;
  private final Scratch scratch;
  private final JsonShape root = new JsonShape();
  private boolean again;

  JsonFiles(ReadOptions options, Scratch scratch) {
    this.options = options;
    this.scratch = scratch;
  }

  List<TextPart> read(List<InputFile> inputs) throws IOException {
    Map<JsonFile, Path> files = new LinkedHashMap<>();
    for (InputFile file : inputs) {
      files.put(new JsonFile(file, options, scratch), scratch.file("csv"));
    }
    List<Copy> copies = new ArrayList<>();
    do {
      again = false;
      root.restart();
      copies.clear();
      for (Map.Entry<JsonFile, Path> file : files.entrySet()) {
        copies.add(copy(file.getKey(), file.getValue()));
      }
      for (JsonShape field : root.fields.values()) {
        again |= field.markVerbatim();
      }
    } while (again);
    LineTally first = copies.get(0).tally();
    root.count(List.of(), first.fields());
    mixedKeys().ifPresent(first::notice);
    List<Column> columns = columns();
    return copies.stream().map(copy -> part(copy, columns)).toList();
  }

  private Copy copy(JsonFile file, Path path) throws IOException {
    LineTally tally = new LineTally(file.file().name());
    try (RecordWriter out = new RecordWriter(file.file().name(), root, tally, path)) {
      again |= file.copy(out, tally);
      again |= out.hasWidened();
    }
    return new Copy(file.file(), path, tally, file.layout());
  }

  private List<Column> columns() {
    List<String> names =
        HeaderNames.distinct(List.copyOf(root.fields.keySet()), root.fields.size());
    return root.fields.values().stream()
        .map(
            field ->
                new Column(names.get(field.index), field.isNested() ? field.type() : Type.STRING))
        .toList();
  }

  private Optional<String> mixedKeys() {
    List<String> mixed =
        root.fields.entrySet().stream()
            .filter(field -> field.getValue().texts > 0 && field.getValue().numbers > 0)
            .map(Map.Entry::getKey)
            .toList();
    return mixed.isEmpty()
        ? Optional.empty()
        : Optional.of(
            "Some records quote "
                + Figures.list(mixed, 5)
                + ", and others give a number. The type follows the cells' text.");
  }

  private static TextPart part(Copy copy, List<Column> columns) {
    LineTally tally = copy.tally();
    return new TextPart(
        copy.file(),
        new TextPart.FileForm("JSON", null, true, DayZero.IN_1899, List.of(), copy.layout()),
        new TextPart.CsvScan(
            copy.path(),
            Punctuation.STANDARD,
            false,
            columns.size() + 1,
            TextPart.Trust.TIDY_WITH_EMPTY_STRINGS),
        null,
        tally.rows() == 0 ? List.of() : columns,
        TextPart.inOrder(columns.size()),
        tally.sample(),
        tally.rows(),
        tally);
  }
}
