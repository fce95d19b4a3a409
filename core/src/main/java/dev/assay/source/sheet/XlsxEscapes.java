package dev.assay.source.sheet;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** How an xlsx file writes the characters that XML cannot hold, such as {@code _x0007_}. */
public final class XlsxEscapes {
  private static final Pattern ESCAPE = Pattern.compile("_x(\\p{XDigit}{4})_");

  private XlsxEscapes() {}

  public static String unescaped(String text) {
    return !text.contains("_x")
        ? text
        : ESCAPE
            .matcher(text)
            .replaceAll(
                code ->
                    Matcher.quoteReplacement(
                        Character.toString(Integer.parseInt(code.group(1), 16))));
  }
}
