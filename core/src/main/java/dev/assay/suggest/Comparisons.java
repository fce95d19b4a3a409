package dev.assay.suggest;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.assay.error.Place;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Schema;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The condition in words such as "at least 5 and below 10", on one column. */
final class Comparisons {
  static final String NUMBER = "(?<![\\w.])-?\\d{1,18}(?:\\.\\d+)?";

  /** The first that the words match applies, so negations stand before what they negate. */
  private static final List<List<String>> TESTS =
      List.of(
          List.of(
              "at least|or (more|above|over|greater)$|\\b(no|not) (less|fewer|below|under)|>=",
              "{0} >= {1}"),
          List.of(
              "at most|or (less|below|under|fewer)$|\\b(no|not) (more|greater|above|over)|<=|up to",
              "{0} <= {1}"),
          List.of("!=|<>", "{0} != {1}"),
          List.of("greater|more than|above|\\bover\\b|\\bafter\\b|>", "{0} > {1}"),
          List.of("\\bless|fewer|below|under|\\bbefore\\b|<", "{0} < {1}"),
          List.of("(not|n't) contain", "STRPOS({0}, {1}) = 0"),
          List.of("contain", "STRPOS({0}, {1}) > 0"),
          List.of("(not|n't) (start|begin)", "NOT STARTS_WITH({0}, {1})"),
          List.of("\\b(start|begin)", "STARTS_WITH({0}, {1})"),
          List.of("(not|n't) end", "NOT ENDS_WITH({0}, {1})"),
          List.of("\\bends?\\b|ending", "ENDS_WITH({0}, {1})"),
          List.of("\\bnot\\b|n't|other than", "{0} != {1}"));

  private static final Map<String, Integer> ZEROS =
      Map.of(
          "cent",
          -2,
          "hundredth",
          -2,
          "tenth",
          -1,
          "ten",
          1,
          "hundred",
          2,
          "thousand",
          3,
          "k",
          3,
          "million",
          6,
          "billion",
          9,
          "bn",
          9);
  private static final Pattern IN_WORDS =
      Pattern.compile(
          "(?i)(?<!\\pL)['\"“‘][^'\"”’]*['\"”’]|(?<![\\w.])(\\d{1,9}(?:\\.\\d+)?) ?(hundred|thousand|k|million|billion|bn)\\b|(?<=nearest )(cent|hundredth|tenth|ten|hundred|thousand|million)\\b");

  private Comparisons() {}

  /** A request with 1,000, 100k and 1.5 million as plain numbers. Quoted text stays. */
  static String inDigits(String request) {
    return IN_WORDS
        .matcher(request.replaceAll("(?<=\\d),(?=\\d{3}\\b(?!,\\d{1,2}\\b))", ""))
        .replaceAll(
            found -> {
              String scale = found.group(2) == null ? found.group(3) : found.group(2);
              return scale == null
                  ? Matcher.quoteReplacement(found.group())
                  : new BigDecimal(requireNonNullElse(found.group(1), "1"))
                      .movePointRight(requireNonNull(ZEROS.get(Schema.key(scale))))
                      .toPlainString();
            });
  }

  /** In {@code words}, each text that was in quotes is a {@code ¤}. */
  static Optional<Expr> of(Expr cell, String words, List<String> quoted) {
    Iterator<String> texts = quoted.iterator();
    List<Expr> tests = new ArrayList<>();
    List<Expr> operands = new ArrayList<>();
    String test = "{0} = {1}";
    int from = 0;
    for (Matcher operand = Pattern.compile("¤|" + NUMBER).matcher(words);
        operand.find();
        from = operand.end()) {
      // 5m may be minutes, metres or millions.
      if (!operand.group().equals("¤") && words.substring(operand.end()).matches("(m|mn|b)\\b.*")) {
        return Optional.empty();
      }
      Expr value =
          operand.group().equals("¤")
              ? Sql.literal(texts.next())
              : Sql.parseExpr(operand.group(), Place.startOf("request"));
      // "5 or more" says its test afterwards.
      String clause =
          words
                  .substring(from, operand.start())
                  .replaceFirst(
                      "^ or (more|less|above|below|over|under|greater|fewer)(?=,| and | or | but )",
                      "")
              + words
                  .substring(operand.end())
                  .replaceFirst(
                      "^( or (more|less|above|below|over|under|greater|fewer)\\b(?! than| *[-\\d¤]))?.*",
                      "$1");
      test =
          TESTS.stream()
              .filter(known -> Pattern.compile(known.get(0)).matcher(clause).find())
              .map(known -> known.get(1))
              .findFirst()
              .orElse(test);
      tests.add(Sql.expr(test, cell, value));
      operands.add(value);
    }
    if (tests.isEmpty()) {
      return Optional.of(
              Sql.expr(words.matches(".*\\bno[tn].?negative.*") ? "{0} >= 0" : "{0} < 0", cell))
          .filter(any -> words.contains("negative"));
    }
    if (words.contains("between")) {
      return operands.size() != 2
          ? Optional.empty()
          : Optional.of(
              Sql.expr(
                  words.contains("not between")
                      ? "{0} NOT BETWEEN {1} AND {2}"
                      : "{0} BETWEEN {1} AND {2}",
                  cell,
                  operands.get(0),
                  operands.get(1)));
    }
    boolean any =
        test.equals("{0} = {1}")
            || (!test.contains("!=")
                && words.matches(
                    ".*[\\d¤] or (?!(more|less|above|below|over|under) (and|$)).*[\\d¤].*"));
    return Optional.of(any ? Sql.or(tests) : Sql.and(tests));
  }
}
