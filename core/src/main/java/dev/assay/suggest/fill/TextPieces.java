package dev.assay.suggest.fill;

import static java.util.Objects.requireNonNull;

import dev.assay.spelling.Cells;
import dev.assay.sql.runtime.JavaCall;
import dev.assay.sql.runtime.Regexes;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.type.Type;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The pieces that can be cut from one column's text. */
final class TextPieces {
  private static final List<String> TOKENS =
      List.of(
          "\\d+",
          "\\pL+",
          "\\S+",
          "[\\pL\\d]+",
          "\\d+(?:\\.\\d+)?",
          "-?\\d+(?:[.,]\\d+)*",
          "\\p{Lu}\\p{Ll}+",
          "\\p{Lu}{2,}",
          "\\p{Ll}+",
          "\\p{Lu}",
          "\\pL[\\pL'-]*",
          "[\\w.+-]+@[\\w.-]*\\w",
          "\\d[\\d:./-]*\\d",
          "\\b\\d{4}\\b",
          "\\b\\d{5}\\b",
          "\\b\\p{Lu}{2}\\b",
          "\\d{3,}",
          "\\pL+(?: \\pL+)*");
  private static final int MOST_FIXED = 12;
  private final Goal goal;
  private final Piece column;
  private final List<String> marks;
  private final List<Piece> found = new ArrayList<>();

  private TextPieces(Goal goal, Piece column) {
    this.goal = goal;
    this.column = column;
    marks = marks(goal.values(column));
  }

  static List<Piece> of(Goal goal, Piece column) {
    if (goal.values(column) == null) {
      return List.of();
    }
    TextPieces pieces = new TextPieces(goal, column);
    new WholeTexts(goal, column, pieces.marks).all().forEach(pieces::offer);
    pieces.tokens();
    pieces.spans();
    pieces.runsOfDigits();
    pieces.beforeUnits();

    return pieces.found;
  }

  /** The k-th match, from the start or, for a negative k, from the end. */
  static Piece token(Piece text, String regex, int k, double cost) {
    if (k == 1) {
      return text.extract(regex, cost);
    }
    Pattern pattern = Regexes.compile(regex);
    Function<String, @Nullable String> java =
        value -> at(pattern.matcher(value).results().map(MatchResult::group).toList(), k);
    return k > 0
        ? text.then(cost + 0.15 * k, java, "REGEXP_EXTRACT({0}, {1}, 1, {2})", regex, k)
        : text.then(
            cost + 0.05 - 0.15 * k,
            java,
            "ARRAY_REVERSE(REGEXP_EXTRACT_ALL({0}, {1}))[SAFE_OFFSET({2})]",
            regex,
            -k - 1);
  }

  private static @Nullable String at(List<String> all, int k) {
    return Math.abs(k) > all.size() ? null : all.get(k > 0 ? k - 1 : all.size() + k);
  }

  /** Punctuation, and words before it such as "id=", that some example holds. */
  private static List<String> marks(@Nullable List<String> inputs) {
    Set<String> marks = new LinkedHashSet<>();
    for (String regex :
        List.of("[^\\pL\\d]", "[^\\pL\\d]{2,4}", "\\pL{2,}\"?[=:] ?\"?", " \\pL{2,} ")) {
      for (String input : requireNonNull(inputs)) {
        Regexes.compile(regex)
            .matcher(input)
            .results()
            .map(MatchResult::group)
            .filter(
                mark ->
                    mark.length() == 1 || inputs.stream().allMatch(other -> other.contains(mark)))
            .forEach(marks::add);
      }
    }
    return marks.stream().limit(24).toList();
  }

  private void tokens() {
    for (int k : new int[] {1, -1, 2, -2, 3, -3, 4, -4, 5, 6, 7, 8}) {
      for (int i = 0; i < TOKENS.size(); i++) {
        offerWithEnds(token(column, TOKENS.get(i), k, 0.7 + 0.03 * i));
      }
      for (String mark : marks) {
        String quoted = Pattern.quote(mark);
        offerWithEnds(
            column.then(
                0.5 + 0.12 * Math.abs(k) + (k < 0 ? 0.05 : 0) + (mark.equals(" ") ? 0.05 : 0),
                text -> at(List.of(text.split(quoted, -1)), k),
                k > 0
                    ? "SPLIT({0}, {1})[SAFE_OFFSET({2})]"
                    : "ARRAY_REVERSE(SPLIT({0}, {1}))[SAFE_OFFSET({2})]",
                mark,
                Math.abs(k) - 1));
      }
    }
  }

  /** Every way to cut the start off, followed by every way to cut the end off. */
  private void spans() {
    TextCuts cuts = new TextCuts(marks);
    Map<List<String>, List<Piece>> suffixes = new LinkedHashMap<>();
    for (Piece suffix : cuts.starts(column)) {
      List<String> values = goal.values(suffix);
      boolean promising =
          values != null
              && IntStream.range(0, values.size())
                  .allMatch(
                      i ->
                          values.get(i).isBlank()
                              || Schema.key(goal.examples().get(i).output())
                                  .contains(Schema.key(values.get(i).strip().substring(0, 1))));
      if (promising) {
        suffixes.computeIfAbsent(values, key -> new ArrayList<>()).add(suffix.remembered());
      }
    }
    suffixes.forEach(
        (values, same) ->
            same.stream()
                .sorted(
                    Comparator.comparingDouble(
                        piece -> piece.cost() + 6 * goal.oddness(piece, values)))
                .limit(3)
                .forEach(
                    suffix -> {
                      cuts.ends(suffix).forEach(this::offer);
                      offer(suffix.replace("[^\\pL\\d]", "", 0.9));
                    }));
  }

  /** The number before a unit that every example holds. */
  private void beforeUnits() {
    Regexes.compile("\\d ?(\\pL+|%)")
        .matcher(String.valueOf(column.of(goal.examples().get(0).inputs())))
        .results()
        .limit(6)
        .forEach(unit -> offer(column.extract("(\\d+(?:\\.\\d+)?) ?" + unit.group(1), 0.65)));
  }

  /** Phones and codes are cut from their digits alone, however those were punctuated. */
  private void runsOfDigits() {
    Piece digits = column.replace("\\D", "", 0.25).remembered();
    offer(digits.then(0.6, text -> text, "{0}"));
    for (int start = 1; start <= 16; start++) {
      for (int length = 2; length <= 10; length++) {
        int skip = start - 1;
        int size = length;
        offer(
            digits.then(
                0.95,
                text -> text.length() < skip + size ? null : text.substring(skip, skip + size),
                "SUBSTR({0}, {1}, {2})",
                start,
                length));
        if (length <= start) {
          offer(
              digits.then(
                  0.9,
                  text ->
                      text.length() <= skip
                          ? null
                          : text.substring(
                              text.length() - skip - 1, text.length() - skip - 1 + size),
                  "SUBSTR({0}, {1}, {2})",
                  -start,
                  length));
        }
      }
    }
  }

  private void offerWithEnds(Piece whole) {
    Piece piece = whole.remembered();
    if (goal.values(piece) == null) {
      return;
    }
    offer(piece);
    for (int n = 1; n <= 4; n++) {
      offer(TextCuts.left(piece, n, n == 1 ? 0.3 : 0.8));
      offer(TextCuts.right(piece, n, 1));
    }
    offer(piece.then(0.5, text -> text.replaceFirst("^0+", ""), "LTRIM({0}, '0')"));
    offer(piece.extract("\\pL", 0.45));
    for (int width = 2; width <= MOST_FIXED; width++) {
      int size = width;
      offer(
          piece.then(
              0.5,
              text -> "0".repeat(Math.max(0, size - text.length())) + text,
              "LPAD({0}, GREATEST(LENGTH({0}), {1}), '0')",
              width));
    }
  }

  /** Keeps a piece, and its trimmed and recased forms, where the outputs hold them. */
  private void offer(Piece piece) {
    Piece trimmed = piece.then(0.02, Cells::trim, "TRIM({0})");
    if (!goal.admits(trimmed, true)) {
      return;
    }
    boolean padded =
        goal.others().stream().anyMatch(row -> !Objects.equals(piece.of(row), trimmed.of(row)))
            || !Objects.equals(goal.values(piece), goal.values(trimmed));
    for (Piece base : padded ? List.of(piece, trimmed) : List.of(piece)) {
      for (Piece cased :
          List.of(
              base,
              base.then(0.3, text -> text.toUpperCase(Locale.ROOT), "UPPER({0})"),
              base.then(0.3, Schema::key, "LOWER({0})"),
              base.then(0.32, TextPieces::initcap, "INITCAP({0})"),
              base.then(
                  0.7,
                  text ->
                      text.isEmpty()
                          ? text
                          : text.substring(0, 1).toUpperCase(Locale.ROOT)
                              + Schema.key(text.substring(1)),
                  "CONCAT(UPPER(LEFT({0}, 1)), LOWER(SUBSTR({0}, 2)))"))) {
        if (goal.admits(cased, false)) {
          found.add(cased);
        }
      }
    }
  }

  static String initcap(String text) {
    return requireNonNull(JavaCall.safe("INITCAP", Type.STRING).apply(new String[] {text}));
  }
}
