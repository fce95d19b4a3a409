package dev.assay.source.type;

import dev.assay.report.Figures;
import dev.assay.report.Text;
import dev.assay.source.SourceFile;
import dev.assay.spelling.Clue;
import dev.assay.spelling.DateOrder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Chooses one column's decimal mark or date order for each file. The column's own cells decide,
 * then the file's other columns, then the files that are written the same way.
 */
final class FileByFile {
  /**
   * A file, or a whole table that has none.
   *
   * @param delimiter equal for files that are written the same way
   * @param undelimited whether it is a table or a single column, where no delimiter hints at a
   *     country
   */
  record Part(
      String name, Optional<Character> delimiter, boolean storedNumbers, boolean undelimited) {
    static Part of(SourceFile file, boolean oneColumn) {
      return new Part(
          file.name(),
          file.delimiter(),
          file.storedNumbers(),
          oneColumn && file.delimiter().isEmpty());
    }

    static Part table(String name) {
      return new Part(name, Optional.empty(), false, true);
    }
  }

  private final String column;
  private final List<Part> parts;
  private final Map<String, ClueCounts> own;
  private final Supplier<List<Map<String, ClueCounts>>> allColumns;
  private final Map<List<Object>, Set<?>> peersSay = new HashMap<>();

  /** Counts are by file. Those of all columns may cost a scan, and are asked for only in doubt. */
  FileByFile(
      String column,
      List<Part> parts,
      Map<String, ClueCounts> own,
      Supplier<List<Map<String, ClueCounts>>> allColumns) {
    this.column = column;
    this.parts = parts;
    this.own = own;
    this.allColumns = allColumns;
  }

  /** {@code ofFile} is the mark that a single file is already known to have. */
  Convention marks(Optional<Character> ofFile) {
    Map<Character, List<String>> files = new HashMap<>();
    Optional<Text> note = Optional.empty();
    for (Part part : parts) {
      ClueCounts counts = counts(part);
      Optional<String> twoWays = counts.example(Clue.TWO_WAYS);
      Optional<Character> mark =
          part.storedNumbers() && (twoWays.isPresent() || counts.mark().isPresent())
              ? Optional.of('.')
              : counts.mark();
      if (mark.isEmpty() && twoWays.isPresent()) {
        mark = ofFile.or(() -> shownElsewhere(part, "mark", ClueCounts::sureMark));
        if (mark.isEmpty()) {
          mark = takesPoint(part) ? Optional.of('.') : counts.markImpliedByGrouping();
          Text cause =
              Text.format("{}, {} reads two ways", place(part), Text.cell(column, twoWays.get()));
          if (mark.isEmpty()) {
            return Convention.inDoubt(cause, "Set decimal to '.' or ','.");
          }
          note = Optional.of(note.orElse(assumed(cause, mark.get())));
        }
      }
      mark.ifPresent(
          found -> files.computeIfAbsent(found, key -> new ArrayList<>()).add(part.name()));
    }
    if (files.size() < 2) {
      return Convention.ofMark(
          files.keySet().stream().findFirst().or(() -> Optional.of('.')), note);
    }
    List<String> commas = files.getOrDefault(',', List.of());
    Text differ =
        Text.format(
            "Column {} has a decimal comma in {}, and a point in {}. Each file is read its own way.",
            column,
            Figures.list(commas, 3),
            Figures.list(files.getOrDefault('.', List.of()), 3));
    return Convention.respelled(
        new Respelling(commas, Map.of()),
        note.map(more -> differ.plus(" ").plus(more)).orElse(differ));
  }

  Convention orders(Optional<DateOrder> given) {
    Map<DateStyle, List<String>> files = new LinkedHashMap<>();
    Optional<String> iso = Optional.empty();
    for (Part part : parts) {
      ClueCounts counts = counts(part);
      if (!counts.needsOrder()) {
        if (iso.isEmpty() && counts.count(Clue.ISO_DATE) > 0) {
          iso = Optional.of("ISO dates in " + part.name());
        }
        continue;
      }
      Optional<DateOrder> order = given.or(() -> order(part));
      if (order.isEmpty()) {
        return Convention.inDoubt(
            Text.format(
                "{}, day and month cannot be told apart ({})",
                place(part),
                Text.cell(column, counts.example(Set.of(Clue.DATE_NEEDING_ORDER)).orElseThrow())),
            "Set date-order to "
                + String.join(" or ", counts.orders().stream().map(FileByFile::word).toList())
                + ".");
      }
      files
          .computeIfAbsent(new DateStyle(order.get(), counts.layout()), key -> new ArrayList<>())
          .add(part.name());
    }
    List<String> examples = new ArrayList<>(iso.stream().toList());
    files.forEach((style, names) -> examples.add(style.describe() + " in " + names.get(0)));
    if (examples.size() < 2) {
      return files.keySet().stream().findFirst().map(Convention::ofDates).orElse(Convention.PLAIN);
    }
    return Convention.respelled(
        new Respelling(List.of(), files),
        Text.format(
            "Column {} has {}. Each file is read its own way.", column, Figures.list(examples, 4)));
  }

  private Optional<DateOrder> order(Part part) {
    List<DateOrder> possible = counts(part).orders();
    char separator = DateStyle.separator(counts(part).layout());
    return possible.size() == 1
        ? Optional.of(possible.get(0))
        : shownElsewhere(part, separator, counts -> counts.sureOrder(separator))
            .filter(possible::contains);
  }

  /** The answer of the nearest columns that have one, unless they disagree. */
  private <T> Optional<T> shownElsewhere(
      Part part, Object question, Function<ClueCounts, Optional<T>> answer) {
    Set<T> shown = answers(allColumns.get(), Stream.of(part), answer);
    if (shown.isEmpty()) {
      shown = ofPeers(part, question, answer);
    }
    return shown.size() == 1 ? shown.stream().findFirst() : Optional.empty();
  }

  @SuppressWarnings("unchecked") // Each question has one type of answer.
  private <T> Set<T> ofPeers(Part part, Object question, Function<ClueCounts, Optional<T>> answer) {
    return (Set<T>)
        peersSay.computeIfAbsent(
            List.of(part.delimiter(), question),
            key -> {
              List<Part> peers =
                  parts.stream()
                      .filter(
                          other ->
                              !other.storedNumbers() && other.delimiter().equals(part.delimiter()))
                      .toList();
              Set<T> shown = answers(List.of(own), peers.stream(), answer);
              return shown.isEmpty() ? answers(allColumns.get(), peers.stream(), answer) : shown;
            });
  }

  private static <T> Set<T> answers(
      List<Map<String, ClueCounts>> columns,
      Stream<Part> files,
      Function<ClueCounts, Optional<T>> answer) {
    Set<T> shown = new HashSet<>();
    files.forEach(
        file ->
            columns.forEach(
                counts ->
                    answer
                        .apply(counts.getOrDefault(file.name(), ClueCounts.EMPTY))
                        .ifPresent(shown::add)));
    return shown;
  }

  private boolean takesPoint(Part part) {
    return part.delimiter().equals(Optional.of(','))
        || (part.undelimited() && counts(part).count(Clue.COMMA_OR_GROUP) == 0);
  }

  private static Text assumed(Text cause, char mark) {
    return Text.format(
        "{}. The {} was taken as the decimal mark, and the {} as grouping; set decimal to '{}' if it is the reverse.",
        cause,
        mark == '.' ? "point" : "comma",
        mark == '.' ? "comma" : "point",
        mark == '.' ? "," : ".");
  }

  private String place(Part part) {
    return "In column " + column + (parts.size() > 1 ? " of " + part.name() : "");
  }

  private ClueCounts counts(Part part) {
    return own.getOrDefault(part.name(), ClueCounts.EMPTY);
  }

  private static String word(DateOrder order) {
    return order.name().toLowerCase(Locale.ROOT);
  }
}
