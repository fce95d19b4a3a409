package dev.assay.suggest.fill;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The format strings that a text could be a date or time in. */
final class DateLayouts {
  private static final Pattern TOKEN =
      Pattern.compile(
          "(\\d\\d?:\\d\\d(?::\\d\\d(?:\\.\\d+)?)?|\\d\\d?(?:\\.\\d\\d)?(?= ?[AaPp][Mm]\\b))( ?[AaPp][Mm]\\b)?|\\d+|\\pL+|.");
  private static final List<String> ORDERS = List.of("mdy", "dmy", "ymd");

  /** The words that may stand in a date. With any others, every code would be one. */
  private static final Set<String> JOINERS =
      Set.of("T", "Z", "UTC", "GMT", "at", "on", "of", "the", "de", "um", "Uhr");

  private DateLayouts() {}

  /** For each order of day, month and year, the formats to try in turn. */
  static List<List<String>> of(Collection<String> texts, BiPredicate<String, String> reads) {
    Set<List<String>> choices = new LinkedHashSet<>();
    for (String preferred : ORDERS) {
      Map<String, Integer> formats = new LinkedHashMap<>();
      for (String text : texts) {
        Stream.concat(Stream.of(preferred), ORDERS.stream())
            .map(order -> layout(text, order))
            .filter(format -> format.contains("%") && reads.test(format, text))
            .findFirst()
            .ifPresent(
                format ->
                    formats.merge(
                        format, format.equals(layout(text, preferred)) ? 0 : 1, Math::max));
      }
      // A format that some cell proves goes first, since cells of one spelling share their order.
      choices.add(
          formats.keySet().stream()
              .sorted(
                  Comparator.comparing(
                      format ->
                          formats.getOrDefault(format, 0) == 0
                              || texts.stream()
                                  .anyMatch(
                                      text ->
                                          !reads.test(format, text)
                                              && skeleton(layout(text, preferred))
                                                  .equals(skeleton(format)))))
              .sorted(
                  Comparator.comparing(
                      format ->
                          !format.contains("%y")
                              && formats.keySet().stream().anyMatch(other -> other.contains("%y"))))
              .limit(12)
              .toList());
    }
    return choices.stream().filter(formats -> !formats.isEmpty()).toList();
  }

  private static String skeleton(String format) {
    return format.replaceAll("%[dm]", "%");
  }

  private static String layout(String text, String order) {
    List<String> parts = new ArrayList<>();
    List<Integer> open = new ArrayList<>();
    String left = order;
    for (Matcher token = TOKEN.matcher(text); token.find(); ) {
      String word = token.group();
      if (token.group(1) != null) {
        parts.add(clock(token.group(1), token.group(2)));
      } else if (word.matches("\\d{8}|\\d{12}|\\d{14}")) {
        parts.add(
            (order.equals("ymd") || word.length() > 8
                    ? "%Y%m%d"
                    : order.equals("dmy") ? "%d%m%Y" : "%m%d%Y")
                + "%H%M%S".substring(0, word.length() - 8));
        left = "";
      } else if (word.matches("\\d{6}") && text.length() == 6) {
        parts.add(order.replaceAll("[dmy]", "%$0"));
      } else if (word.matches("\\d{3,4}")
          && text.length() <= 4
          && !(word.matches("(19|20)\\d\\d") && order.equals("ymd"))) {
        parts.add(word.length() == 4 ? "%H%M" : "");
      } else if (word.matches("\\d{4}") && left.contains("y")) {
        parts.add("%Y");
        left = open.isEmpty() && left.contains("m") ? "md" : left.replace("y", "");
      } else if (word.matches("\\d\\d?")) {
        open.add(parts.size());
        parts.add(word);
      } else if (word.matches("(?i)(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*")) {
        parts.add("%b");
        left = left.replace("m", "");
      } else if (word.matches("(?i)(mon|tue|wed|thu|fri|sat|sun)[a-z]*")) {
        parts.add("%a");
      } else if (word.matches("\\d+|[=;#$]")
          || (word.matches("[A-Za-z]+|.{5,}") && !JOINERS.contains(word))) {
        return "";
      } else {
        parts.add(word.replace("%", "%%"));
      }
    }
    if (open.size() > left.length()
        || (open.size() == 1 && parts.stream().noneMatch(part -> part.startsWith("%")))) {
      return "";
    }
    left =
        open.size() == 1 && left.equals("md")
            ? "m"
            : open.size() == 1 && left.equals("dm")
                ? "m"
                : open.size() == 2 && left.length() == 3 && order.equals("ymd") ? "my" : left;
    for (int i = 0; i < open.size(); i++) {
      parts.set(open.get(i), "%" + left.charAt(i));
    }
    // A number alone is no date, whatever stands around it.
    return parts.stream().filter(part -> part.startsWith("%")).toList().equals(List.of("%Y"))
        ? ""
        : String.join("", parts);
  }

  private static String clock(String digits, @Nullable String half) {
    String rest =
        digits.contains(":")
            ? ":%M" + (digits.indexOf(':') < digits.lastIndexOf(':') ? ":%E*S" : "")
            : digits.contains(".") ? ".%M" : "";
    return half == null ? "%H" + rest : "%I" + rest + " %p";
  }
}
