package dev.assay.profile.finding.text;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Whether a text is in capitals, in small letters, or in both. */
public enum LetterCase {
  UPPER,
  LOWER,
  MIXED;

  /** The name of a text's case, or null when it has no letter that has a case. */
  public static @Nullable String nameOf(String text) {
    boolean upper = false;
    boolean lower = false;
    for (int i = 0; i < text.length() && !(upper && lower); i++) {
      upper |= Character.isUpperCase(text.charAt(i));
      lower |= Character.isLowerCase(text.charAt(i));
    }
    return upper && lower ? MIXED.name() : upper ? UPPER.name() : lower ? LOWER.name() : null;
  }

  public boolean fits(String text) {
    String own = nameOf(text);
    return own == null || own.equals(name());
  }

  /** The text in this case; as it is for MIXED. */
  public String apply(String text) {
    return switch (this) {
      case UPPER -> text.toUpperCase(Locale.ROOT);
      case LOWER -> text.toLowerCase(Locale.ROOT);
      case MIXED -> text;
    };
  }
}
