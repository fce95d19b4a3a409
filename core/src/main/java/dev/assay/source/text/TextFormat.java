package dev.assay.source.text;

import dev.assay.error.AssayException;
import dev.assay.source.GridFormat;
import dev.assay.source.ReadOptions;
import dev.assay.source.Scratch;
import dev.assay.source.TextPart;
import dev.assay.source.file.FileChoice;
import dev.assay.source.file.InputFile;
import dev.assay.source.file.MediaTypes;
import dev.assay.source.layout.CellKind;
import dev.assay.source.layout.Grid;
import dev.assay.source.layout.GridReader;
import dev.assay.source.layout.Punctuation;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** Plain text that proves to be a table. Prose, code and the like are refused. */
public final class TextFormat implements GridFormat {
  private static final Set<String> OF_DELIMITED_TEXT = Set.of("csv", "tsv", "tab", "psv");
  private static final Pattern NAME = Pattern.compile("(?U)\"?[\\w#][\\w ./()%'&?#-]{0,60}\"?");
  private static final Pattern SETTING =
      Pattern.compile("\\s*(- )?[\\w.-]+ ?(: |:$|=).*|\\[[\\w. -]+\\]");

  @Override
  public boolean recognises(InputFile file) {
    String opening = file.opening();
    boolean markup =
        opening.startsWith("<?xml")
            || opening.startsWith("<!")
            || opening.matches("(?s)<[A-Za-z][^<>]*>.*</.*");
    return file.isText() && !markup && !opening.startsWith("%PDF") && !opening.startsWith("{\\rtf");
  }

  @Override
  public TextPart read(InputFile file, ReadOptions options, Scratch scratch) throws IOException {
    return GridReader.read(file, grid(DecodedFile.of(file, options), options), options, scratch);
  }

  private static Grid grid(DecodedFile text, ReadOptions options) throws IOException {
    Optional<DialectTrial> trial = DialectTrial.best(text.head(), options);
    Optional<Grid> delimited = trial.map(found -> new DelimitedGrid(text, found.dialect()));
    if (options.delimiter().isPresent() || DialectTrial.stated(text.head()).isPresent()) {
      return delimited.orElseThrow();
    }
    Optional<Grid> lined = ShellTable.find(text);
    if (lined.isEmpty() && trial.map(found -> mayBeAccidental(found, text)).orElse(true)) {
      lined = FixedWidth.find(text).or(() -> SpaceSeparated.find(text));
    }
    if (lined.isPresent() && text.file().ending().matches("txt|dat|prn|out|csv|tsv|md|")) {
      return lined.get();
    }
    if (trial.filter(DialectTrial::isEven).isEmpty()) {
      requireTable(
          text,
          lined.isPresent()
              || trial
                  .filter(found -> found.share() >= 0.5 && !found.dialect().spaced())
                  .isPresent());
    }
    TextDialect oneColumn = new TextDialect(Punctuation.NO_DELIMITER, options.quote().orElse('"'));
    return lined.or(() -> delimited).orElseGet(() -> new DelimitedGrid(text, oneColumn));
  }

  /** The dialect of a text that is plainly delimited from its first line. */
  static Optional<TextDialect> evenDialect(DecodedFile text, ReadOptions options)
      throws IOException {
    return DialectTrial.best(text.head(), options)
        .filter(
            trial ->
                trial.isEven() && !mayBeAccidental(trial, text) && ShellTable.find(text).isEmpty())
        .map(DialectTrial::dialect);
  }

  /** Whether a delimiter may just be part of the cells of lined-up text, as in {@code 1,234.50}. */
  private static boolean mayBeAccidental(DialectTrial trial, DecodedFile text) {
    if (trial.share() < 0.5) {
      return trial.records().get(0).width() == 1
          || text.file().ending().matches("txt|dat|prn|out|");
    }
    String first = trial.records().get(trial.start()).text();
    return trial.dialect().delimiter() == ','
        && first.contains("  ")
        && (first.replaceAll("\\d,\\d", "").indexOf(',') < 0
            || (trial.start() > 0 && trial.records().get(trial.start() - 1).text().contains("  ")));
  }

  /** Refuses text that is known as something else, or has no sign of being a table. */
  private static void requireTable(DecodedFile text, boolean hasColumns) throws IOException {
    InputFile file = text.file();
    List<String> lines = text.head().lines().filter(line -> !line.isBlank()).toList();
    boolean namedAsTable = OF_DELIMITED_TEXT.contains(file.ending());
    if (lines.isEmpty() || (namedAsTable && (hasColumns || isName(lines.get(0))))) {
      return;
    }
    Optional<String> other = MediaTypes.describe(file);
    if (other.isPresent() && !(hasColumns && FileChoice.hasTableEnding(file.name()))) {
      throw notATable(file, other.get());
    }
    if (namedAsTable || hasColumns) {
      return;
    }
    if (lines.stream().filter(line -> SETTING.matcher(line).matches()).count() * 2 > lines.size()) {
      throw notATable(file, "a list of settings");
    }
    boolean wordy =
        lines.stream().filter(line -> line.split(" ").length > 6).count() * 2 > lines.size();
    if (wordy && !(isName(lines.get(0)) && !lines.get(0).contains(" "))) {
      throw notATable(file, "running text");
    }
  }

  private static boolean isName(String line) {
    return (NAME.matcher(line).matches() && line.split(" ").length <= 5)
        || CellKind.of(line).isValue();
  }

  private static AssayException notATable(InputFile file, String what) {
    return new AssayException(
        file.name()
            + " is "
            + what
            + ", in which Assay finds no table. If it is delimited text, set the delimiter option.");
  }
}
