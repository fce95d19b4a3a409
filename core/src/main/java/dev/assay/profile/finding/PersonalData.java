package dev.assay.profile.finding;

import dev.assay.profile.finding.text.ColumnNames;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tells which columns look like data about people, from their names and their values. */
public enum PersonalData {
  EMAIL("email addresses", "e ?mail( address)?", "[^@\\s]{1,64}@[^@\\s]+\\.\\p{L}{2,}"),
  CARD("payment card numbers", "(credit ?card|card (number|no|num)|cc num(ber)?)", null),
  BANK_ACCOUNT(
      "bank account numbers",
      "(iban|bank account( number| no)?)",
      "[A-Z]{2}\\d{2}( ?[A-Z0-9]{4}){3,7}( ?[A-Z0-9]{1,3})?"),
  NATIONAL_ID(
      "national identity numbers",
      "(ssn|nino|(passport|social security|national id|national insurance|tax id)( number| no)?)",
      "\\d{3}-\\d{2}-\\d{4}"),
  IP_ADDRESS(
      "IP addresses",
      "ip( addr(ess)?)?",
      "((25[0-5]|2[0-4]\\d|1?\\d?\\d)\\.){3}(25[0-5]|2[0-4]\\d|1?\\d?\\d)"),
  PHONE(
      "phone numbers",
      "(phone|telephone|tel|mobile|cell ?phone|fax) ?(number|no|num)?",
      "\\+\\d[\\d ().-]{7,17}\\d|\\(\\d{3}\\) ?\\d{3}[ .-]\\d{4}|\\d{3}[.-]\\d{3}[.-]\\d{4}"),
  BIRTH_DATE("dates of birth", "(dob|birth ?(date|day)|date of birth|born)", null),
  NAME(
      "people's names",
      "((first|last|full|given|family|middle|maiden|f|l|user|customer|client|patient|employee"
          + "|person|contact|student|member|passenger) ?name|surname|forename)",
      null),
  ADDRESS("street addresses", "(address( line)?|addr|street)", null);

  private static final int VALUES_TRIED = 200;
  private static final Pattern CARD_SHAPE = Pattern.compile("[2-6]\\d{3}([ -]?\\d){9,15}");
  private static final Pattern JSON_KEY = Pattern.compile("\"([^\"\\\\]{2,40})\"\\s*:");
  private static final Pattern IN_TEXT =
      Pattern.compile(
          "\\w@[\\w.-]+\\.\\p{L}{2}|(?<![\\w-])(\\d{3}-\\d{2}-\\d{4}|\\d{4}([ -]\\d{4}){3}|[A-Z]{2}\\d{2}( ?[A-Z0-9]{4}){3,7}|\\(\\d{3}\\) ?\\d{3}[ .-]\\d{4}|\\d{3}[.-]\\d{3}[.-]\\d{4}|\\+\\d[\\d ()-]{8,17}\\d)(?![.-]\\d)");
  private static final Set<String> FLAGS = Set.of("true", "false", "yes", "no", "y", "n", "0", "1");
  private static final Set<String> NEIGHBOURS_OF_A_NAME =
      Set.of("age", "gender", "sex", "dob", "email", "birthday", "birthdate", "surname");

  private final String description;
  private final Pattern names;
  private final @Nullable Pattern shape;

  PersonalData(String description, String names, @Nullable String shape) {
    this.description = description;
    this.names = Pattern.compile("(.* )?" + names + "( \\d+)?");
    this.shape = shape == null ? null : Pattern.compile(shape);
  }

  /** What the column holds, in the plural: "email addresses". */
  public String description() {
    return description;
  }

  /**
   * Judges a column.
   *
   * @param values some of its values as text, without missing ones; with none, the name decides
   */
  public static Optional<PersonalData> of(String column, Collection<String> values) {
    List<String> tried = values.stream().limit(VALUES_TRIED).map(String::strip).toList();
    boolean onlyFlags =
        !tried.isEmpty()
            && tried.stream().allMatch(value -> FLAGS.contains(value.toLowerCase(Locale.ROOT)));
    if (onlyFlags) {
      return Optional.empty();
    }
    String words = String.join(" ", ColumnNames.words(column));
    for (PersonalData kind : values()) {
      if (kind.names.matcher(words).matches() || kind.fitsMost(tried)) {
        return Optional.of(kind);
      }
    }
    return Optional.empty();
  }

  /** The same, knowing the table's other columns: a bare "name" beside "age" is a person's. */
  public static Optional<PersonalData> of(
      String column, Collection<String> values, Collection<String> allColumns) {
    if (column.equalsIgnoreCase("name")
        && allColumns.stream().anyMatch(name -> ColumnNames.mentions(name, NEIGHBOURS_OF_A_NAME))) {
      return Optional.of(NAME);
    }
    return of(column, values);
  }

  /** Whether something personal is inside a text, as an address in a remark or a field of JSON. */
  public static boolean isIn(String text) {
    return IN_TEXT.matcher(text).find()
        || JSON_KEY
            .matcher(text)
            .results()
            .anyMatch(key -> of(key.group(1), List.of()).isPresent());
  }

  /** Whether an expression or a sentence holds something personal, or names such a column. */
  public static boolean isMentioned(String text) {
    return isIn(text)
        || Stream.of(text.split("\\W+")).anyMatch(word -> of(word, List.of()).isPresent());
  }

  private boolean fitsMost(List<String> tried) {
    int misses = 0;
    for (String value : tried) {
      if (!fits(value) && ++misses * 2 > tried.size()) {
        return false;
      }
    }
    return !tried.isEmpty();
  }

  private boolean fits(String value) {
    if (this == CARD) {
      return value.length() >= 13 && CARD_SHAPE.matcher(value).matches() && hasCheckDigit(value);
    }
    return shape != null && value.length() >= 6 && shape.matcher(value).matches();
  }

  /** Luhn's test, which every card number passes and one other number in ten. */
  private static boolean hasCheckDigit(String number) {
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
