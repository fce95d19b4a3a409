package dev.assay.source.type;

import dev.assay.spelling.DateOrder;
import dev.assay.spelling.TemporalSpelling.Layout;
import java.util.Locale;

/**
 * How a file writes the dates of a column that needs an order.
 *
 * @param layout the date of a {@link Layout}, such as {@code %1/%2/%Y}
 */
record DateStyle(DateOrder order, String layout) {
  static char separator(String layout) {
    return layout.charAt(2);
  }

  char separator() {
    return separator(layout);
  }

  /** Such as d/m/y. */
  String describe() {
    String fields =
        String.join(String.valueOf(separator()), order.name().toLowerCase(Locale.ROOT).split(""));
    return layout.endsWith("%3") ? fields + " with years of two digits (1969 to 2068)" : fields;
  }
}
