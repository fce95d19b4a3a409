package dev.assay.profile.measure;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.profile.finding.text.ValueCounts;
import dev.assay.source.feed.CellBlock;
import dev.assay.source.feed.Words;
import dev.assay.sql.runtime.Texts;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntBinaryOperator;
import java.util.function.IntConsumer;
import java.util.function.IntPredicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * The texts of a dictionary with the rows that hold each, however many they are. A text without
 * rows is not among them.
 */
public final class CountedTexts {
  private static final int PATTERNS_AT_ONCE = 1000;

  private final TextDictionary texts;
  private final long[] rows;

  public CountedTexts(TextDictionary texts, long[] rows) {
    this.texts = texts;
    this.rows = rows;
  }

  static CountedTexts of(ValueCounts cells) {
    TextDictionary texts = new TextDictionary();
    long[] rows = new long[cells.size()];
    cells.values().forEach(cell -> rows[texts.add(cell.getBytes(UTF_8))] = cells.count(cell));
    return new CountedTexts(texts, rows);
  }

  /** Each text as a string. */
  public ValueCounts listed() {
    return by(text -> text);
  }

  /** The counts of what the texts have in common. */
  public ValueCounts by(UnaryOperator<String> keyOf) {
    Map<String, Long> counts = new HashMap<>();
    for (int code = 0; code < rows.length; code++) {
      if (rows[code] > 0) {
        counts.merge(keyOf.apply(texts.text(code)), rows[code], Long::sum);
      }
    }
    return ValueCounts.of(counts);
  }

  /** Moves the texts whose codes pass a test out of these. */
  public CountedTexts takeOut(IntPredicate test) {
    long[] taken = new long[rows.length];
    for (int code = 0; code < rows.length; code++) {
      if (rows[code] > 0 && test.test(code)) {
        taken[code] = rows[code];
        rows[code] = 0;
      }
    }
    return new CountedTexts(texts, taken);
  }

  public long distinct() {
    long distinct = 0;
    for (long count : rows) {
      distinct += count > 0 ? 1 : 0;
    }
    return distinct;
  }

  /** The commonest first, and then in the order of their text. */
  public List<Counted> top(int most) {
    return Arrays.stream(first(most, this::commonestFirst))
        .mapToObj(code -> new Counted(texts.text(code), rows[code]))
        .toList();
  }

  List<String> range() {
    return IntStream.concat(
            Arrays.stream(first(1, texts::compare)),
            Arrays.stream(first(1, (one, other) -> -texts.compare(one, other))))
        .mapToObj(texts::text)
        .toList();
  }

  Lengths lengths() {
    long min = Lengths.NONE.min();
    long max = 0;
    long sum = 0;
    long total = 0;
    for (int code = 0; code < rows.length; code++) {
      if (rows[code] > 0) {
        int length = characters(code);
        min = length < min ? length : min;
        max = length > max ? length : max;
        sum += length * rows[code];
        total += rows[code];
      }
    }
    return new Lengths(min, max, sum, total);
  }

  /**
   * The least text of some patterns, with the pattern's rows: the commonest and the rarest so many,
   * and those that may be of another kind than text.
   */
  ValueCounts examplesOfPatterns(int most) {
    TextDictionary patterns = new TextDictionary();
    int[] groups = new int[rows.length];
    CellBlock block = new CellBlock();
    for (int from = 0; from < rows.length; from += PATTERNS_AT_ONCE) {
      writePatterns(from, Math.min(rows.length, from + PATTERNS_AT_ONCE), block);
      patterns.addAll(block, 0, groups, from);
    }
    long[] counts = new long[patterns.size()];
    int[] least = new int[patterns.size()];
    for (int code = 0; code < rows.length; code++) {
      int group = groups[code];
      if (group != TextDictionary.NULL) {
        if (counts[group] == 0 || texts.compare(code, least[group]) < 0) {
          least[group] = code;
        }
        counts[group] += rows[code];
      }
    }
    return new CountedTexts(patterns, counts).telling(most, least, texts);
  }

  private void writePatterns(int from, int to, CellBlock block) {
    block.beginColumn(to - from, (to - from) * PatternGroup.LONGEST * 4);
    for (int code = from, used = 0; code < to; code++) {
      int length =
          rows[code] > 0 && isShort(code)
              ? Texts.pattern(
                  texts.page(code), texts.start(code), texts.length(code), block.bytes(), used)
              : CellBlock.NULL;
      block.starts()[code - from] = used;
      block.lengths()[code - from] = length;
      used += length > 0 ? length : 0;
    }
  }

  private ValueCounts telling(int most, int[] examples, TextDictionary ofExamples) {
    Map<String, Long> listed = new HashMap<>();
    IntConsumer list = group -> listed.put(ofExamples.text(examples[group]), rows[group]);
    Arrays.stream(first(most, this::commonestFirst)).forEach(list);
    Arrays.stream(first(most, (one, other) -> -commonestFirst(one, other))).forEach(list);
    for (int group = 0; group < texts.size(); group++) {
      if (ValueKind.mayBeOtherThanText(
          texts.page(group), texts.start(group), texts.length(group))) {
        list.accept(group);
      }
    }
    return ValueCounts.of(listed);
  }

  private boolean isShort(int code) {
    return texts.length(code) <= PatternGroup.LONGEST
        || (texts.length(code) <= PatternGroup.LONGEST * 4
            && characters(code) <= PatternGroup.LONGEST);
  }

  private int characters(int code) {
    int start = texts.start(code);
    return Words.characters(texts.page(code), start, start + texts.length(code));
  }

  private int commonestFirst(int one, int other) {
    return rows[one] != rows[other]
        ? (rows[one] > rows[other] ? -1 : 1)
        : texts.compare(one, other);
  }

  private int[] first(int most, IntBinaryOperator order) {
    Ranking ranking = new Ranking(most, order);
    for (int code = 0; code < rows.length; code++) {
      if (rows[code] > 0) {
        ranking.offer(code);
      }
    }
    return ranking.first();
  }
}
