package dev.assay.profile.finding;

import dev.assay.profile.finding.text.ValueCounts;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Text damaged on its way: decoded with the wrong character set, or left escaped. */
final class GarbledText implements Detector.OfText {
  private static final String DAMAGE =
      "\\x{FFFD}|[ÃÂ][\\x{80}-\\x{BF}]|â€|[\\x00-\\x08]|&(amp|quot|lt|gt|nbsp|#\\d+);|\\pL''\\pL";
  private static final Pattern DAMAGED = Pattern.compile(DAMAGE);
  private static final Pattern ESCAPE = Pattern.compile("&#(\\d{2,4});");
  private static final Charset WESTERN = Charset.forName("windows-1252");

  @Override
  public void search(InspectedTable table, InspectedColumn column, ValueCounts values) {
    column
        .select(
            value -> hasUnusualSign(value) && DAMAGED.matcher(value).find(),
            () -> Conditions.matches(column.expr(), DAMAGE))
        // HTML is escaped by nature.
        .filter(odd -> !odd.known().mostly(value -> value.contains("</")))
        .map(
            odd ->
                Candidate.of(FindingKind.GARBLED_TEXT, odd)
                    .proposing(GarbledText::repaired)
                    .inRows(
                        "{} has characters that were damaged or left escaped: {}",
                        column.name(),
                        Wording.some(
                            column,
                            odd.known().values(),
                            value -> Wording.near(column, value, firstDamage(value)))))
        .ifPresent(table::report);
  }

  private static int firstDamage(String value) {
    return DAMAGED.matcher(value).results().findFirst().orElseThrow().start();
  }

  private static boolean hasUnusualSign(String value) {
    for (int i = 0; i < value.length(); i++) {
      char sign = value.charAt(i);
      if (sign < ' '
          || sign == '&'
          || sign == '\''
          || sign == 0xFFFD
          || (sign >= 'Â' && sign <= 'â')) {
        return true;
      }
    }
    return false;
  }

  private static @Nullable String repaired(String value) {
    String plain =
        ESCAPE
            .matcher(value)
            .replaceAll(
                escape ->
                    Matcher.quoteReplacement(Character.toString(Integer.parseInt(escape.group(1)))))
            .replace("&quot;", "\"")
            .replace("&lt;", "<")
            .replace("&gt;", ">")
            .replace("&amp;", "&")
            .replaceAll("(?<=\\pL)''(?=\\pL)", "'");
    if (plain.equals(value) && WESTERN.newEncoder().canEncode(value)) {
      plain = new String(value.getBytes(WESTERN), StandardCharsets.UTF_8);
    }
    return DAMAGED.matcher(plain).find() ? null : plain;
  }
}
