package dev.assay.profile.finding;

import dev.assay.profile.finding.text.ValueCounts;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Pattern;

/** Text damaged on its way: decoded with the wrong character set, or left escaped. */
final class GarbledText implements Detector.OfText {
  private static final String DAMAGE =
      "\\x{FFFD}|[ÃÂ][\\x{80}-\\x{BF}]|â€|[\\x00-\\x08]|&(amp|quot|lt|gt|nbsp|#\\d+);|\\pL''\\pL";
  private static final Pattern DAMAGED = Pattern.compile(DAMAGE);
  private static final Charset WESTERN = Charset.forName("windows-1252");

  @Override
  public void search(InspectedTable table, InspectedColumn column, ValueCounts values) {
    Map<String, String> proposals = new LinkedHashMap<>();
    for (String value : values.values()) {
      if (hasUnusualSign(value) && DAMAGED.matcher(value).find()) {
        proposals.put(value, repaired(value));
      }
    }
    table.reportValues(
        FindingKind.GARBLED_TEXT,
        column,
        proposals,
        Conditions.matches(column.expr(), DAMAGE),
        "has characters that were damaged or left escaped: " + Wording.values(proposals.keySet()));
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

  private static String repaired(String value) {
    String plain = value.replace("&amp;", "&").replace("&quot;", "\"").replace("''", "'");
    if (plain.equals(value) && WESTERN.newEncoder().canEncode(value)) {
      plain = new String(value.getBytes(WESTERN), StandardCharsets.UTF_8);
    }
    return DAMAGED.matcher(plain).find() ? "" : plain;
  }
}
