package dev.assay.connector.database;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.assay.error.AssayException;
import dev.assay.report.Addresses;
import dev.assay.report.Figures;
import java.net.URLDecoder;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The parts of {@code scheme://user:password@host:port/database?option=value}; any may be absent.
 */
record ServerAddress(
    Optional<String> user,
    Optional<String> password,
    Optional<String> host,
    Optional<String> port,
    Optional<String> database,
    Map<String, String> options) {
  private static final Pattern PARTS =
      Pattern.compile(
          "(?s)[^:]+://(?:(?<user>[^:/]*)(?::(?!\\d+/[^@]*\\?)(?<password>.*))?@)?"
              + "(?<host>\\[[\\p{XDigit}:.]+]|[\\w.-]*)(?::(?<port>\\d{1,5}))?"
              + "(?:/(?<database>[^?]*))?(?:\\?(?<options>.*))?");

  /**
   * @param known the options that may be given. Others are refused, since a driver's own options
   *     can make it read local files or load classes.
   */
  static ServerAddress parse(String address, List<String> known) {
    Matcher parts = PARTS.matcher(address);
    if (!parts.matches()) {
      throw new AssayException(
          "Cannot read the address "
              + Addresses.withoutSecrets(address)
              + ". Write scheme://user@host:port/database#table.");
    }
    Map<String, String> options = new LinkedHashMap<>();
    for (String option : requireNonNullElse(parts.group("options"), "").split("&")) {
      String[] pair = option.split("=", 2);
      if (pair.length == 2 && known.contains(pair[0])) {
        options.put(pair[0], decoded(pair[1]));
      } else if (!option.isEmpty()) {
        throw new AssayException(
            "The address has no option "
                + (pair.length == 2 ? pair[0] : "without a value")
                + ". It takes "
                + Figures.list(known, known.size())
                + ".");
      }
    }
    return new ServerAddress(
        part(parts, "user"),
        part(parts, "password"),
        part(parts, "host"),
        part(parts, "port"),
        part(parts, "database"),
        options);
  }

  Optional<String> option(String name) {
    return Optional.ofNullable(options.get(name));
  }

  private static Optional<String> part(Matcher parts, String name) {
    return Optional.ofNullable(parts.group(name))
        .filter(text -> !text.isEmpty())
        .map(ServerAddress::decoded);
  }

  /** In an address a plus is a plus, and so is a percent sign that escapes nothing. */
  private static String decoded(String text) {
    return URLDecoder.decode(
        text.replaceAll("%(?!\\p{XDigit}{2})", "%25").replace("+", "%2B"), UTF_8);
  }

  @Override
  public String toString() {
    return host.orElse("") + "/" + database.orElse("");
  }
}
