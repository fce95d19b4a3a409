package dev.assay.suite.writes;

import com.fasterxml.jackson.databind.JsonNode;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.reader.CsvRecordHandler;
import de.siegmar.fastcsv.reader.FieldModifier;
import dev.assay.Assay;
import dev.assay.testing.Fixtures;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.dhatim.fastexcel.reader.Cell;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.dhatim.fastexcel.reader.ReadingOptions;
import org.dhatim.fastexcel.reader.Row;

/** The formats of file. All but Parquet are read here with no code of Assay's. */
public enum FilePlace implements ModelPlace {
  CSV,
  TSV,
  JSONL,
  JSON,
  XLSX,
  PARQUET;

  private static final String NULL = "\0";

  @Override
  public String entry(String name) {
    return "path: " + fileName(name);
  }

  @Override
  public Optional<Path> file(Path folder, String name) {
    return Optional.of(folder.resolve(fileName(name)));
  }

  @Override
  public Set<Trait> traits() {
    Set<Trait> traits = EnumSet.of(Trait.ORDERED);
    if (this != PARQUET) {
      traits.add(Trait.UNTYPED);
    }
    if (this == XLSX) {
      traits.add(Trait.EMPTY_TEXT_IS_NULL);
    }
    return traits;
  }

  @Override
  public Contents read(Assay assay, Path folder, String name) {
    return this == PARQUET
        ? ModelPlace.contentsOf(assay.sql("SELECT * FROM `" + fileName(name) + "`"))
        : read(folder.resolve(fileName(name)));
  }

  /** Reads a file of any format but Parquet. */
  public Contents read(Path file) {
    try {
      return switch (this) {
        case CSV, TSV -> delimited(Files.readString(file));
        case JSONL, JSON -> objects(Files.readString(file));
        case XLSX -> sheet(file);
        case PARQUET -> throw new IllegalArgumentException("Parquet needs an engine.");
      };
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Delimited text gets a byte order mark, quotes and CRLF, and JSON gets spaces. */
  @Override
  public void restyle(Path folder, String name) {
    if (this == XLSX || this == PARQUET) {
      return;
    }
    Path file = folder.resolve(fileName(name));
    Contents old = read(file);
    if (this == CSV || this == TSV) {
      Stream<List<String>> lines = Stream.concat(Stream.of(old.names()), old.rows().stream());
      Fixtures.write(file, "\uFEFF" + lines.map(this::quoted).collect(Collectors.joining("\r\n")));
    } else {
      List<String> spaced = old.bytes().stream().map(line -> "{ " + line.substring(1)).toList();
      Fixtures.write(
          file,
          this == JSON ? "[\n" + String.join(" ,\n", spaced) + "\n]" : String.join("\r\n", spaced));
    }
  }

  private String quoted(List<String> cells) {
    return cells.stream()
        .map(cell -> cell == null ? "" : '"' + cell.replace("\"", "\"\"") + '"')
        .collect(Collectors.joining(this == CSV ? "," : "\t"));
  }

  private String fileName(String name) {
    return name + "." + name().toLowerCase(Locale.ROOT);
  }

  private Contents delimited(String content) {
    String text = content.replace("\uFEFF", "");
    FieldModifier nulls =
        new FieldModifier() {
          @Override
          public String modify(long line, int column, boolean quoted, String cell) {
            return cell.isEmpty() && !quoted ? NULL : cell;
          }
        };
    List<CsvRecord> records =
        CsvReader.builder()
            .fieldSeparator(this == CSV ? ',' : '\t')
            .build(CsvRecordHandler.of(handler -> handler.fieldModifier(nulls)), text)
            .stream()
            .toList();
    List<String> lines = text.lines().toList();
    List<List<String>> rows = new ArrayList<>();
    List<String> bytes = new ArrayList<>();
    for (int i = 1; i < records.size(); i++) {
      rows.add(
          records.get(i).getFields().stream()
              .map(cell -> cell.equals(NULL) ? null : cell)
              .toList());
      long end =
          i + 1 < records.size() ? records.get(i + 1).getStartingLineNumber() - 1 : lines.size();
      bytes.add(
          String.join(
              "\n", lines.subList((int) records.get(i).getStartingLineNumber() - 1, (int) end)));
    }
    return new Contents(records.get(0).getFields(), List.of(), rows, bytes);
  }

  private Contents objects(String text) throws IOException {
    List<String> bytes =
        text.lines()
            .filter(line -> line.startsWith("{"))
            .map(line -> line.replaceFirst(" ?,$", ""))
            .toList();
    List<JsonNode> objects = new ArrayList<>();
    if (this == JSON) {
      ModelType.MAPPER.readTree(text).forEach(objects::add);
    } else {
      for (String line : text.lines().toList()) {
        objects.add(ModelType.MAPPER.readTree(line));
      }
    }
    Set<String> names = new LinkedHashSet<>();
    objects.forEach(object -> object.fieldNames().forEachRemaining(names::add));
    List<List<String>> rows =
        objects.stream()
            .map(object -> names.stream().map(object::path).map(FilePlace::text).toList())
            .toList();
    return new Contents(List.copyOf(names), List.of(), rows, bytes);
  }

  private static String text(JsonNode value) {
    return value.isNull() || value.isMissingNode()
        ? null
        : value.isContainerNode() ? value.toString() : value.asText();
  }

  private static Contents sheet(Path file) throws IOException {
    try (ReadableWorkbook book =
        new ReadableWorkbook(file.toFile(), new ReadingOptions(true, false))) {
      List<Row> lines = book.getFirstSheet().read();
      List<String> names = lines.get(0).stream().map(Cell::getText).toList();
      List<List<String>> rows = new ArrayList<>();
      List<String> cells = new ArrayList<>();
      for (Row line : lines.subList(1, lines.size())) {
        List<Optional<Cell>> own =
            IntStream.range(0, names.size()).mapToObj(line::getOptionalCell).toList();
        rows.add(own.stream().map(cell -> cell.map(FilePlace::text).orElse(null)).toList());
        cells.add(
            own.stream()
                .flatMap(Optional::stream)
                .map(cell -> cell.getType() + " " + cell.getDataFormatString())
                .toList()
                .toString());
      }
      return new Contents(names, List.of(), rows, cells);
    }
  }

  private static String text(Cell cell) {
    String format = String.valueOf(cell.getDataFormatString());
    if (format.startsWith("yyyy")) {
      return cell.asDate()
          .format(
              format.contains("h")
                  ? DateTimeFormatter.ISO_LOCAL_DATE_TIME
                  : DateTimeFormatter.ISO_LOCAL_DATE);
    }
    return cell.getValue() == null ? null : cell.getValue().toString();
  }
}
