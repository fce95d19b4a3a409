package dev.assay.source;

import dev.assay.report.Figures;
import dev.assay.source.layout.Grid;
import dev.assay.source.layout.LineTally;
import dev.assay.sql.tree.Column;
import dev.assay.sql.tree.Schema;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Sums up how the files of a text source were read. */
final class TextReading {
  private static final int MOST_NOTICES = 12;

  private TextReading() {}

  static Reading of(List<TextPart> parts, Schema schema, List<String> ofLocation) {
    List<LineTally> tallies = parts.stream().map(TextPart::tally).toList();
    List<SetAside> setAside = tallies.stream().flatMap(tally -> tally.setAside().stream()).toList();
    long padded = tallies.stream().mapToLong(LineTally::paddedRows).sum();
    List<String> notices = new ArrayList<>(ofLocation);
    List<String> ofFiles = tallies.stream().flatMap(tally -> tally.notices().stream()).toList();
    notices.addAll(ofFiles.subList(0, Math.min(MOST_NOTICES, ofFiles.size())));
    if (ofFiles.size() > MOST_NOTICES) {
      notices.add(
          "There are "
              + Figures.count(ofFiles.size() - MOST_NOTICES)
              + " more such notices. Profile one file to see its own.");
    }
    if (parts.size() > 1) {
      emptyFiles(parts).ifPresent(notices::add);
      notices.addAll(lackingColumns(parts, schema));
    }
    if (padded > 0) {
      notices.add(
          Figures.count(padded, "row has", "rows have")
              + " fewer cells than the header, and the last columns read as NULL there.");
    }
    long blank = tallies.stream().mapToLong(LineTally::blankLines).sum();
    List<ReadingDoubt> doubts =
        doubts(tallies, tallies.stream().mapToLong(LineTally::blankRows).sum(), parts);
    doubts.forEach(doubt -> notices.add(doubt.sentence() + "."));
    String unit = unit(parts);
    listed(setAside.stream().filter(SetAside::damaged).toList(), "damaged " + unit)
        .ifPresent(notices::add);
    listed(setAside.stream().filter(line -> !line.damaged()).toList(), unit)
        .ifPresent(notices::add);
    return new Reading(
        Figures.list(
            parts.stream()
                .filter(part -> !part.columns().isEmpty())
                .map(part -> part.form().description())
                .distinct()
                .toList(),
            3),
        parts.size(),
        OptionalLong.of(blank),
        padded,
        setAside,
        notices,
        parts.stream().flatMap(part -> part.form().sheets().stream()).distinct().toList(),
        doubts,
        parts.stream()
            .filter(part -> !part.columns().isEmpty())
            .map(part -> part.form().layout())
            .findFirst()
            .orElse(ReadOptions.NONE));
  }

  private static List<ReadingDoubt> doubts(
      List<LineTally> tallies, long blank, List<TextPart> parts) {
    long rows = parts.stream().mapToLong(TextPart::rows).sum();
    return Stream.concat(
            ReadingDoubt.ofBlankLines(blank, rows, parts.size(), unit(parts)).stream(),
            tallies.stream().flatMap(tally -> tally.doubts().stream()))
        .collect(Collectors.groupingBy(ReadingDoubt::kind, TreeMap::new, Collectors.toList()))
        .values()
        .stream()
        .map(ReadingDoubt::sum)
        .toList();
  }

  private static String unit(List<TextPart> parts) {
    return parts.stream().allMatch(part -> part.form().medium() == Grid.Medium.SHEET)
        ? "row"
        : "line";
  }

  private static Optional<String> listed(List<SetAside> lines, String noun) {
    List<String> places =
        lines.stream()
            .map(line -> line.file() + ":" + line.line() + " (" + line.reason() + ")")
            .toList();
    return places.isEmpty()
        ? Optional.empty()
        : Optional.of(
            "Set aside "
                + Figures.count(places.size(), noun)
                + ": "
                + Figures.list(places, 4)
                + ".");
  }

  private static Optional<String> emptyFiles(List<TextPart> parts) {
    List<String> empty =
        parts.stream()
            .filter(part -> part.rows() == 0 && part.isChecked())
            .map(part -> part.file().name())
            .toList();
    return empty.isEmpty()
        ? Optional.empty()
        : Optional.of(
            Figures.count(empty.size(), "file is", "files are")
                + " empty: "
                + Figures.list(empty, 200)
                + ".");
  }

  private static List<String> lackingColumns(List<TextPart> parts, Schema schema) {
    Map<List<Column>, List<String>> byColumns = new LinkedHashMap<>();
    for (TextPart part : parts) {
      if (!part.columns().isEmpty() && part.columns().size() < schema.columns().size()) {
        byColumns.computeIfAbsent(part.columns(), key -> new ArrayList<>()).add(part.file().name());
      }
    }
    List<String> sentences = new ArrayList<>();
    byColumns.forEach(
        (columns, files) -> {
          Schema own = new Schema(columns);
          List<String> lacking =
              schema.names().stream().filter(name -> own.find(name).isEmpty()).toList();
          sentences.add(
              Figures.list(files, 3)
                  + (files.size() == 1 ? " lacks " : " lack ")
                  + Figures.list(lacking, 5)
                  + ", which other files have. It reads as NULL there.");
        });
    return sentences;
  }
}
