package dev.assay.privacy;

import dev.assay.report.Mask;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** Recognises personal data by how a value is written. */
final class ValueShapes {
  private static final int WORDS_OF_PROSE = 6;
  private static final String EMAIL =
      "[\\p{L}\\p{N}._%+-]{1,64}@[\\p{L}\\p{N}.-]{1,200}\\.\\p{L}{2,}";
  private static final String IBAN = "[A-Z]{2}\\d{2}( ?[A-Z0-9]{4}){3,7}( ?[A-Z0-9]{1,3})?";
  private static final String NATIONAL_ID = "\\d{3}-\\d{2}-\\d{4}|[A-Z]{2}( \\d\\d){3} [A-D]";
  private static final String IP =
      "((25[0-5]|2[0-4]\\d|1?\\d?\\d)\\.){3}(25[0-5]|2[0-4]\\d|1?\\d?\\d)";
  private static final String PHONE =
      "\\+\\d([ ()./-]{0,2}\\d){8,14}|\\(\\d{3}\\) ?\\d{3}[ .-]\\d{4}|\\d{3}[.-]\\d{3}[.-]\\d{4}"
          + "|\\(?0\\d{2,4}\\)?[ /-]{1,3}\\d{3}( ?\\d){3,5}|0\\d([ .]\\d\\d){4}";
  private static final String STREET =
      "\\d{1,5}[a-z]?,? (\\p{Lu}[\\p{L}.']* ){1,3}(Street|St|Road|Rd|Avenue|Ave|Lane|Drive|Way|Close)\\b.*"
          + "|\\d{1,4},? (?i:rue|avenue|boulevard) .+|\\p{Lu}[\\p{L} -]*(?i:stra(ß|ss)e|str\\.|straat) \\d+.*";
  private static final Pattern CARD = Pattern.compile("[2-6]\\d{3}([ -]?\\d){9,15}");
  private static final Pattern DIGITS_OF_A_PHONE = Pattern.compile("[0+(]([ ()./-]{0,2}\\d){8,14}");
  private static final Pattern JSON_KEY = Pattern.compile("\"([^\"\\\\]{2,40})\"\\s*:");
  private static final Pattern JSON_STRING = Pattern.compile("\"(\\p{Lu}[^\"]{2,60})\"");

  /**
   * An object read as a struct, whose keys are really data, has all other objects' keys as null.
   */
  private static final Pattern UNUSED_KEY = Pattern.compile("\"\\p{Lu}[^\"]{0,60}\":null");

  private static final int UNUSED_KEYS_OF_A_MAP = 6;
  private static final Pattern IN_TEXT =
      Pattern.compile(
          EMAIL
              + "|(?<![\\w.,-])("
              + String.join("|", IBAN, NATIONAL_ID, PHONE, IP, "\\d{4}([ -]\\d{4}){3}")
              + ")(?![.-]?\\d)");
  private static final List<Map.Entry<PersonalData, Predicate<String>>> SHAPES =
      List.of(
          shape(PersonalData.EMAIL, EMAIL),
          Map.entry(PersonalData.CARD, ValueShapes::isCard),
          shape(PersonalData.BANK_ACCOUNT, IBAN),
          shape(PersonalData.NATIONAL_ID, NATIONAL_ID),
          shape(PersonalData.IP_ADDRESS, IP),
          shape(PersonalData.PHONE, PHONE),
          shape(PersonalData.ADDRESS, STREET));

  private ValueShapes() {}

  /** The kind that most of these values have. */
  static Optional<PersonalData> ofMost(List<String> values) {
    return SHAPES.stream()
        .filter(shape -> most(values, shape.getValue()))
        .map(Map.Entry::getKey)
        .findFirst();
  }

  /** Whether at least half of some values pass a test. */
  static boolean most(List<String> values, Predicate<String> test) {
    int misses = 0;
    for (String value : values) {
      if (!test.test(value) && ++misses * 2 > values.size()) {
        return false;
      }
    }
    return !values.isEmpty();
  }

  static boolean couldBePhone(String value) {
    return DIGITS_OF_A_PHONE.matcher(value).matches();
  }

  /** Whether something personal is inside a text, as an address in a remark or a field of JSON. */
  static boolean holdsPersonalData(String text) {
    return IN_TEXT.matcher(text).find()
        || UNUSED_KEY.matcher(text).results().count() >= UNUSED_KEYS_OF_A_MAP
        || JSON_KEY
            .matcher(text)
            .results()
            .map(key -> ColumnWords.of(key.group(1)))
            .anyMatch(key -> key.personalData().isPresent() || key.isRole() || key.isBareName())
        || JSON_STRING.matcher(text).results().anyMatch(found -> PersonNames.isOne(found.group(1)));
  }

  /** A text, with the addresses and numbers that stand out in it masked. */
  static String scrub(String text) {
    return IN_TEXT.matcher(text).replaceAll(Mask.HIDDEN);
  }

  static int words(String value) {
    return value.strip().split("\\s+", WORDS_OF_PROSE).length;
  }

  static boolean isProse(String value) {
    return words(value) >= WORDS_OF_PROSE;
  }

  private static Map.Entry<PersonalData, Predicate<String>> shape(PersonalData kind, String regex) {
    Pattern pattern = Pattern.compile(regex);
    return Map.entry(kind, value -> value.length() >= 6 && pattern.matcher(value).matches());
  }

  /** With Luhn's test, which every card number passes and one other number in ten. */
  private static boolean isCard(String number) {
    if (number.length() < 13 || !CARD.matcher(number).matches()) {
      return false;
    }
    int sum = 0;
    boolean doubled = false;
    for (int i = number.length() - 1; i >= 0; i--) {
      int digit = Character.digit(number.charAt(i), 10);
      if (digit >= 0) {
        sum += doubled ? digit * 2 % 10 + digit / 5 : digit;
        doubled = !doubled;
      }
    }
    return sum % 10 == 0;
  }
}
