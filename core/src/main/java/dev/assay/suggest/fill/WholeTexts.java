package dev.assay.suggest.fill;

import dev.assay.sql.runtime.Regexes;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;

/** A column's whole text, with something in it removed, replaced or added. */
record WholeTexts(Goal goal, Piece column, List<String> marks) {
  List<Piece> all() {
    List<Piece> wholes =
        new ArrayList<>(
            List.of(
                column,
                column.replace("\\s+", " ", 0.8),
                column.replace("\\s", "", 0.9),
                column.replace("[^\\pL\\d]", "", 1.1),
                column.replace("[^\\pL\\d ]", "", 1.2),
                column.replace("\\d", "", 1.1),
                column.replace("[^\\pL]", "", 1.2),
                column.replace("[^\\d.]", "", 1.2),
                column.replace("[^\\p{Lu}]", "", 1.3),
                column.replace("\\s*\\([^)]*\\)", "", 1),
                column.replace("<[^>]*>", "", 1),
                column.replace("(\\p{Ll})(\\p{Lu})", "\\1 \\2", 1.2),
                column.replace("(\\p{Ll})(\\p{Lu})", "\\1_\\2", 1.2),
                column.replace("[^\\pL\\d]+", "-", 1.3),
                column.replace("[^\\pL\\d]+", "_", 1.3)));
    for (String after : List.of("", ".", ". ")) {
      wholes.add(column.replace("\\s*(\\pL)\\S*\\s*", "\\1" + after, 1.2));
    }
    Set<String> signs = new TreeSet<>(Set.of(""));
    goal.examples()
        .forEach(
            example ->
                Regexes.compile("[^\\pL\\d]{1,3}")
                    .matcher(example.output())
                    .results()
                    .limit(6)
                    .forEach(sign -> signs.add(sign.group())));
    for (String mark : marks) {
      for (String sign : signs) {
        if (!sign.equals(mark)) {
          wholes.add(
              column.then(
                  1, text -> text.replace(mark, sign), "REPLACE({0}, {1}, {2})", mark, sign));
        }
      }
    }
    goal.examples().forEach(example -> swappedWord(example).ifPresent(wholes::add));

    wholes.add(
        column.then(
            1.6,
            text -> TextPieces.initcap(text).replaceAll("[ _-]", ""),
            "REGEXP_REPLACE(INITCAP({0}), '[ _-]', '')"));
    wholes.addAll(padded());
    return wholes;
  }

  /** Replaces the one word by which an example's output differs from its input. */
  private Optional<Piece> swappedWord(Example example) {
    String[] before = String.valueOf(column.of(example.inputs())).split(" ");
    String[] after = example.output().split(" ");
    int[] differing =
        IntStream.range(0, Math.min(before.length, after.length))
            .filter(i -> !before[i].equals(after[i]))
            .toArray();
    if (before.length != after.length
        || before.length < 2
        || differing.length != 1
        || goal.examples().size() < 2) {
      return Optional.empty();
    }
    String old = before[differing[0]];
    String with = after[differing[0]];
    boolean recurs =
        goal.examples().stream()
                .filter(each -> String.valueOf(column.of(each.inputs())).contains(old))
                .count()
            > 1;
    return recurs && !old.isEmpty()
        ? Optional.of(
            column.then(1.6, text -> text.replace(old, with), "REPLACE({0}, {1}, {2})", old, with))
        : Optional.empty();
  }

  /** The whole text, filled out to the one width of the outputs. */
  private List<Piece> padded() {
    String output = goal.examples().get(0).output();
    int width = output.length();
    if (width == 0
        || goal.examples().stream().anyMatch(example -> example.output().length() != width)) {
      return List.of();
    }
    String before = output.substring(0, 1);
    String after = output.substring(width - 1);
    return List.of(
        column.then(
            0.9,
            text -> before.repeat(Math.max(0, width - text.length())) + text,
            "LPAD({0}, GREATEST(LENGTH({0}), {1}), {2})",
            width,
            before),
        column.then(
            0.9,
            text -> text + after.repeat(Math.max(0, width - text.length())),
            "RPAD({0}, GREATEST(LENGTH({0}), {1}), {2})",
            width,
            after));
  }
}
