package dev.assay.profile.finding.text;

import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** Reads the words in a column's name, which hint at what its values mean. */
public final class ColumnNames {
  private static final Pattern BOUNDARY =
      Pattern.compile("[^\\p{L}\\p{N}]+|(?<=\\p{Ll})(?=\\p{Lu})|(?<=\\p{L})(?=\\p{N})");
  private static final Set<String> MONEY =
      Set.of(
          "price", "amount", "cost", "salary", "revenue", "fee", "fare", "rent", "income", "wage",
          "payment", "sales", "spend", "budget", "balance", "amt");
  private static final Set<String> IDENTIFIER =
      Set.of(
          "id",
          "identifier",
          "key",
          "code",
          "index",
          "idx",
          "uuid",
          "guid",
          "zip",
          "zipcode",
          "postcode",
          "postal",
          "phone",
          "fax",
          "isbn",
          "issn",
          "sku",
          "ssn",
          "no",
          "nr",
          "number",
          "ref");

  private static final Set<String> POSTCODE =
      Set.of("zip", "zipcode", "postcode", "postalcode", "postal", "plz", "postleitzahl", "cep");

  private static final Pattern NAME_PART =
      Pattern.compile("first|last|middle|.*((first|last|middle|given|family|sur|fore)name)");
  private static final Set<String> FREE_TEXT =
      Set.of(
          "note",
          "notes",
          "comment",
          "comments",
          "remark",
          "remarks",
          "specify",
          "message",
          "memo",
          "feedback");

  private ColumnNames() {}

  /** The lower-case words of {@code unit_price}, {@code unitPrice} or {@code Unit price}. */
  public static List<String> words(String name) {
    return BOUNDARY
        .splitAsStream(name)
        .filter(word -> !word.isEmpty())
        .map(word -> word.toLowerCase(Locale.ROOT))
        .toList();
  }

  public static boolean mentions(String name, Set<String> wanted) {
    return !Collections.disjoint(words(name), wanted);
  }

  public static boolean isCoordinate(String name) {
    return mentions(
        name, Set.of("lat", "latitude", "latitud", "lon", "lng", "long", "longitude", "longitud"));
  }

  public static boolean isPostcode(String name) {
    return mentions(name, POSTCODE);
  }

  public static boolean isPartOfAName(String name) {
    return NAME_PART.matcher(String.join("", words(name))).matches();
  }

  /** Whether people write what they like in it. */
  public static boolean isFreeText(String name) {
    return mentions(name, FREE_TEXT);
  }

  public static boolean isMoney(String name) {
    return mentions(name, MONEY) && !isIdentifier(name);
  }

  /** Whether the values label things, so that their size means nothing. */
  public static boolean isIdentifier(String name) {
    List<String> words = words(name);
    return !words.contains("of") && !Collections.disjoint(words, IDENTIFIER);
  }
}
