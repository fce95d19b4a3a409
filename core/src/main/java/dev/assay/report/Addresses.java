package dev.assay.report;

import static java.util.Objects.requireNonNullElse;

import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Locations that start with a scheme, such as {@code postgresql://} or {@code https://}. */
public final class Addresses {
  private static final Pattern SCHEME = Pattern.compile("(?i)([a-z][a-z0-9+]+)://|(jdbc):");

  /** The name of a variable is no secret. */
  private static final String NO_VARIABLE = "(?!\\$\\{env\\.\\w+}(?:[@&;#]|$))";

  /** A user's name may be an email address. A bracket starts an IPv6 host. */
  private static final String USER = "(?s)^([^/]*://[^:/\\[]*):" + NO_VARIABLE;

  /** Up to the last {@code @} before the host, since people do not escape their passwords. */
  private static final Pattern PASSWORD = Pattern.compile(USER + "(?!\\d+/[^@]*[?#]).*@");

  /** What follows the colon is a password, slashes and all, if it cannot be a port. */
  private static final Pattern WEB_PASSWORD =
      Pattern.compile(USER + "(?:(?!(?:\\d*|\\$\\{[\\w.]+})/)[^@]*)?[^/]*@");

  private static final Pattern ORACLE_PASSWORD =
      Pattern.compile("(?is)^(jdbc:oracle:\\w+:[^/@]+)/" + NO_VARIABLE + ".*@");

  private static final Pattern SECRET_OPTION =
      Pattern.compile(
          "(?i)([?&;][\\w.-]*(?:password|pwd|secret|token|signature|credential|key|sig)=)"
              + NO_VARIABLE
              + "[^&;#]*");

  private static final Pattern QUOTED_NAME = Pattern.compile("(?<=`)[^`]+(?=`)");

  private static final Pattern IN_WORDS =
      Pattern.compile("(?i)\\b(?:jdbc:|[a-z][a-z0-9+]{1,20}://)[^\\s`]+");

  private Addresses() {}

  /** A message, which may quote an address that was typed where none belongs. */
  public static String withoutSecretsInWords(String words) {
    return IN_WORDS
        .matcher(words)
        .replaceAll(address -> Matcher.quoteReplacement(withoutSecrets(address.group())));
  }

  /** SQL as it may be shown and stored, for a table's name in it may be an address. */
  public static String withoutSecretsInSql(String sql) {
    return QUOTED_NAME
        .matcher(sql)
        .replaceAll(name -> Matcher.quoteReplacement(withoutSecrets(name.group())));
  }

  /** In lower case; empty for a path or a table's name. */
  public static Optional<String> scheme(String location) {
    Matcher found = SCHEME.matcher(location);
    return found.lookingAt()
        ? Optional.of(requireNonNullElse(found.group(1), "jdbc").toLowerCase(Locale.ROOT))
        : Optional.empty();
  }

  /**
   * A table's name as SQL has it: a BigQuery address without its scheme, and any other as it is.
   */
  public static String tableName(String location) {
    return location.startsWith("bq://") ? location.substring("bq://".length()) : location;
  }

  /** The location up to the {@code #} before a table's name. A password may hold one too. */
  public static String withoutTable(String location) {
    String shown = withoutSecrets(location);
    int mark = shown.lastIndexOf('#');
    return mark < 0 ? location : location.substring(0, location.length() - shown.length() + mark);
  }

  /** The location as it may be shown and stored: with no password, token or signature. */
  public static String withoutSecrets(String location) {
    Optional<String> scheme = scheme(location);
    if (scheme.isEmpty()) {
      return location;
    }
    // The path of a web address may well hold an @.
    boolean hasPath = scheme.get().startsWith("http") || scheme.get().matches("s3a?|gs");
    String options = SECRET_OPTION.matcher(location).replaceAll("$1***");
    String shown = (hasPath ? WEB_PASSWORD : PASSWORD).matcher(options).replaceFirst("$1@");
    return ORACLE_PASSWORD.matcher(shown).replaceFirst("$1@");
  }
}
