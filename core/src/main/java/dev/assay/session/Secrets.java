package dev.assay.session;

import dev.assay.error.AssayException;
import dev.assay.report.Addresses;
import dev.assay.report.Mask;
import dev.assay.report.Quote;
import java.util.Comparator;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The environment's values that locations have used. Whatever Assay shows or stores goes through
 * {@link #mask}, which puts {@code ${env.NAME}} back in their place.
 */
public final class Secrets implements Mask {
  /** A shorter value may well be a word of the data, so it is masked only within its location. */
  private static final int SHORTEST_ALONE = 8;

  private static final Pattern REFERENCE = Pattern.compile("\\$\\{env\\.(\\w+)}");

  private final Map<String, String> environment;
  private final Map<String, String> masks =
      new ConcurrentSkipListMap<>(
          Comparator.comparingInt(String::length).reversed().thenComparing(String::compareTo));

  Secrets(Map<String, String> environment) {
    this.environment = environment;
  }

  /** The value of a variable that stands between these two texts in a location. */
  String reveal(String before, String name, String after) {
    String value = environment.get(name);
    if (value == null || value.isEmpty()) {
      throw new AssayException("The environment variable " + name + " is not set. Export it.");
    }
    String reference = "${env." + name + "}";
    if (value.length() >= SHORTEST_ALONE) {
      masks.put(value, reference);
      // An address has lost its password by the time that it is shown.
      masks.putIfAbsent(Addresses.withoutSecrets(value), reference);
    } else {
      masks.put(before + value + after, mask(before) + reference + after);
    }
    return value;
  }

  public String mask(String text) {
    String masked = text;
    for (Map.Entry<String, String> secret : masks.entrySet()) {
      masked = masked.replace(secret.getKey(), secret.getValue());
    }
    return masked;
  }

  /** The same for SQL, in which a table's name may also be an address with its password. */
  public String maskSql(String sql) {
    return mask(Addresses.withoutSecretsInSql(sql));
  }

  /** The same for a failure's message, which may quote an address anywhere. */
  public String maskMessage(String message) {
    return Addresses.withoutSecretsInWords(mask(message));
  }

  @Override
  public String show(Quote quote, String words) {
    return mask(words);
  }

  @Override
  public String showOwn(String words) {
    return mask(words);
  }

  /** A location that was stored masked, with the values that the environment has now. */
  public String unmask(String stored) {
    return REFERENCE
        .matcher(stored)
        .replaceAll(
            found ->
                Matcher.quoteReplacement(
                    reveal(
                        stored.substring(0, found.start()),
                        found.group(1),
                        stored.substring(found.end()))));
  }
}
