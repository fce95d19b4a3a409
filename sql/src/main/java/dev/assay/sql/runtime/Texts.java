package dev.assay.sql.runtime;

import dev.assay.sql.type.Values;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.text.Normalizer;
import java.util.Arrays;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** String functions, which count in code points. */
public final class Texts {
  private static final String WORD_BREAKS = "[](){}/|\\<>!?@\"^#$&~_,.:;*%+-";
  private static final String SOUNDS = "01230120022455012623010202";

  /** Latin, Greek and Cyrillic are looked up. */
  private static final char[] COMMON_PATTERNS = commonPatterns();

  private Texts() {}

  static String initcap(String text, @Nullable String breaks) {
    StringBuilder result = new StringBuilder();
    boolean starts = true;
    for (int point : text.codePoints().toArray()) {
      boolean breaking =
          breaks == null
              ? WORD_BREAKS.indexOf(point) >= 0
                  || Character.isSpaceChar(point)
                  || (point >= '\t' && point <= '\r')
              : breaks.indexOf(point) >= 0;
      result.appendCodePoint(
          breaking ? point : starts ? Character.toUpperCase(point) : Character.toLowerCase(point));
      starts = breaking;
    }
    return result.toString();
  }

  /** Normalised, with case folded. */
  public static String fold(String text, Normalizer.Form form) {
    StringBuilder folded = new StringBuilder();
    Normalizer.normalize(text, form)
        .codePoints()
        .forEach(
            point -> {
              if (point == 'ı') {
                folded.append('ı');
                return;
              }
              Character.toString(point)
                  .toLowerCase(Locale.ROOT)
                  .toUpperCase(Locale.ROOT)
                  .codePoints()
                  .forEach(upper -> folded.appendCodePoint(Character.toLowerCase(upper)));
            });
    return Normalizer.normalize(folded, form);
  }

  static long position(String text, String sought, long start, long occurrence) {
    if (start == 0 || occurrence < 1) {
      throw new ValueException(
          "INSTR needs a position other than 0, and an occurrence of 1 or more.");
    }
    int[] all = text.codePoints().toArray();
    int[] part = sought.codePoints().toArray();
    if (start > all.length + 1L || start < -all.length - 1L) {
      return 0;
    }
    long left = occurrence;
    for (int at =
            (int)
                (start > 0
                    ? start - 1
                    : Math.min(
                        all.length + start + (part.length == 0 ? 1 : 0), all.length - part.length));
        at >= 0 && at + part.length <= all.length;
        at += Long.signum(start)) {
      if (Arrays.equals(all, at, at + part.length, part, 0, part.length) && --left == 0) {
        return at + 1L;
      }
    }
    return 0;
  }

  static String soundex(String text) {
    StringBuilder code = new StringBuilder();
    char previous = '0';
    for (int i = 0; i < text.length() && code.length() < 4; i++) {
      char letter = text.charAt(i);
      if (letter >= 0x80 || !Character.isLetter(letter)) {
        continue;
      }
      char sound = SOUNDS.charAt(Character.toUpperCase(letter) - 'A');
      if (code.isEmpty()) {
        code.append(letter);
      } else if (sound != '0' && sound != previous) {
        code.append(sound);
      }
      previous = sound == '0' && code.length() > 0 && i > 0 ? previous : sound;
    }
    return code.isEmpty() ? "" : code + "0".repeat(4 - code.length());
  }

  static long editDistance(String first, String second, long most) {
    if (most < 0) {
      throw new ValueException("max_distance cannot be negative.");
    }
    int[] across = second.codePoints().toArray();
    int[] row = IntStream.rangeClosed(0, across.length).toArray();
    for (int point : first.codePoints().toArray()) {
      int diagonal = row[0]++;
      for (int j = 1; j < row.length; j++) {
        int replaced = diagonal + (point == across[j - 1] ? 0 : 1);
        diagonal = row[j];
        row[j] = Math.min(replaced, Math.min(row[j], row[j - 1]) + 1);
      }
    }
    return Math.min(most, row[across.length]);
  }

  static String translate(String text, String from, String to) {
    List<Integer> sources = from.codePoints().boxed().toList();
    int[] targets = to.codePoints().toArray();
    if (Set.copyOf(sources).size() < sources.size()) {
      throw new ValueException("TRANSLATE lists a character twice.");
    }
    StringBuilder result = new StringBuilder();
    text.codePoints()
        .forEach(
            point -> {
              int at = sources.indexOf(point);
              if (at < targets.length) {
                result.appendCodePoint(at < 0 ? point : targets[at]);
              }
            });
    return result.toString();
  }

  static String character(long point) {
    if (point < 0 || point > Character.MAX_CODE_POINT || (point >= 0xd800 && point <= 0xdfff)) {
      throw new ValueException(point + " is not a code point.");
    }
    return Character.toString((int) point);
  }

  static List<String> split(String text, String delimiter) {
    if (text.isEmpty()) {
      return List.of("");
    }
    return delimiter.isEmpty()
        ? text.codePoints().mapToObj(Character::toString).toList()
        : List.of(text.split(Pattern.quote(delimiter), -1));
  }

  static Values.Bytes fromHex(String text) {
    try {
      return new Values.Bytes(HexFormat.of().parseHex(text.length() % 2 == 0 ? text : "0" + text));
    } catch (IllegalArgumentException e) {
      throw new ValueException("'" + text + "' is not hexadecimal.");
    }
  }

  static Values.Bytes fromBase64(String text) {
    try {
      return new Values.Bytes(
          Base64.getDecoder()
              .decode(text.replaceAll("\\s", "").replace('-', '+').replace('_', '/')));
    } catch (IllegalArgumentException e) {
      throw new ValueException("'" + text + "' is not Base64.");
    }
  }

  static Values.Bytes digest(String algorithm, byte[] bytes) {
    try {
      return new Values.Bytes(MessageDigest.getInstance(algorithm).digest(bytes));
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException(e);
    }
  }

  /** CODE_POINTS_TO_STRING or CODE_POINTS_TO_BYTES, of numbers in JSON. */
  static @Nullable Object ofCodePoints(List<String> points, boolean bytes) {
    if (points.contains(JsonTree.NULL)) {
      return null;
    }
    StringBuilder text = new StringBuilder();
    for (String written : points) {
      long point = Long.parseLong(written.replace("\"", ""));
      if (bytes && point > 0xff) {
        throw new ValueException(point + " is not a byte.");
      }
      text.append(character(point));
    }
    return bytes ? ByteStrings.ofCharacters(text.toString()) : text.toString();
  }

  /** The text with each digit as 9, each capital as A, and each other letter as a. */
  public static String pattern(String text) {
    char[] pattern = text.toCharArray();
    int length = 0;
    for (int i = 0; i < pattern.length; i++) {
      char c = pattern[i];
      if (c < COMMON_PATTERNS.length) {
        pattern[length++] = COMMON_PATTERNS[c];
        continue;
      }
      int point = text.codePointAt(i);
      i += Character.charCount(point) - 1;
      length += Character.toChars(patternOf(point), pattern, length);
    }
    return new String(pattern, 0, length);
  }

  /**
   * Writes the pattern of some UTF-8, which is no longer, from a place in an array, and gives its
   * length in bytes.
   */
  public static int pattern(byte[] text, int start, int length, byte[] pattern, int from) {
    int size = from;
    for (int i = start; i < start + length; ) {
      int lead = text[i];
      if (lead >= 0) {
        pattern[size++] = (byte) COMMON_PATTERNS[lead];
        i++;
        continue;
      }
      int bytes = lead < (byte) 0xe0 ? 2 : lead < (byte) 0xf0 ? 3 : 4;
      int point = lead & 0x7f >> bytes;
      for (int next = 1; next < bytes; next++) {
        point = point << 6 | (text[i + next] & 0x3f);
      }
      int mark = point < COMMON_PATTERNS.length ? COMMON_PATTERNS[point] : patternOf(point);
      if (mark == point) {
        System.arraycopy(text, i, pattern, size, bytes);
        size += bytes;
      } else {
        pattern[size++] = (byte) mark;
      }
      i += bytes;
    }
    return size - from;
  }

  private static int patternOf(int point) {
    return point >= '0' && point <= '9'
        ? '9'
        : Character.getType(point) == Character.UPPERCASE_LETTER
            ? 'A'
            : Character.isLetter(point) ? 'a' : point;
  }

  private static char[] commonPatterns() {
    char[] patterns = new char[0x530];
    for (int c = 0; c < patterns.length; c++) {
      patterns[c] = (char) patternOf(c);
    }
    return patterns;
  }
}
