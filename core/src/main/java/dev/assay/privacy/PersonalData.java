package dev.assay.privacy;

import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/** Tells which columns look like data about people, from their names and their values. */
public enum PersonalData {
  EMAIL("email addresses"),
  CARD("payment card numbers"),
  BANK_ACCOUNT("bank account numbers"),
  NATIONAL_ID("national identity numbers"),
  IP_ADDRESS("IP addresses"),
  PHONE("phone numbers"),
  BIRTH_DATE("dates of birth"),
  NAME("people's names"),
  ADDRESS("street addresses");

  private static final int VALUES_TRIED = 200;
  private static final Set<String> FLAGS = Set.of("true", "false", "yes", "no", "y", "n", "0", "1");

  private final String description;

  PersonalData(String description) {
    this.description = description;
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
    if (!tried.isEmpty()
        && tried.stream().allMatch(value -> FLAGS.contains(value.toLowerCase(Locale.ROOT)))) {
      return Optional.empty();
    }
    ColumnWords words = ColumnWords.of(column);
    return ValueShapes.ofMost(tried)
        .or(words::personalData)
        .or(() -> words.isRole() ? ofRole(tried) : Optional.empty())
        .or(
            () ->
                Optional.of(NAME)
                    .filter(name -> !words.isCategory() && PersonNames.areMostly(tried)));
  }

  /** The same, knowing the table's other columns: a bare "name" beside "age" is a person's. */
  public static Optional<PersonalData> of(
      String column, Collection<String> values, Collection<String> allColumns) {
    if (ColumnWords.of(column).isBareName()
        && allColumns.stream().map(ColumnWords::of).anyMatch(ColumnWords::describesAPerson)) {
      return Optional.of(NAME);
    }
    return of(column, values);
  }

  /** Whether something personal is inside a text, as an address in a remark or a field of JSON. */
  public static boolean isIn(String text) {
    return ValueShapes.holdsPersonalData(text);
  }

  /** Whether a text is a person's full name, as far as a known given name shows. */
  public static boolean isFullName(String text) {
    return PersonNames.isOne(text);
  }

  /** A column such as "customer" holds names or phone numbers, unless it holds codes. */
  private static Optional<PersonalData> ofRole(List<String> values) {
    if (values.isEmpty() || ValueShapes.most(values, PersonNames::couldBeOne)) {
      return Optional.of(NAME);
    }
    return Optional.of(PHONE).filter(phone -> ValueShapes.most(values, ValueShapes::couldBePhone));
  }
}
