package dev.assay.studio.web;

import dev.assay.source.SourceSpec;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Keeps the passwords of addresses in a user's file off the page, and in the file. */
public final class Passwords {
  private static final String END_OF_VARIABLE = "(?:(?<=\\$\\{env\\.\\w{1,80})})?";
  private static final Pattern ADDRESS =
      Pattern.compile(
          "(?i)\\b(?:[a-z][a-z0-9+]+://|jdbc:)[^\\s\"'`]*[^\\s\"'`,.\\]}]" + END_OF_VARIABLE);

  private Passwords() {}

  public static String hide(String text) {
    return ADDRESS
        .matcher(text)
        .replaceAll(found -> Matcher.quoteReplacement(hidden(found.group())));
  }

  /** Gives each address that was left as it was shown the password that it has in the original. */
  public static String restore(String edited, String original) {
    List<String> secret =
        ADDRESS
            .matcher(original)
            .results()
            .map(MatchResult::group)
            .filter(address -> !hidden(address).equals(address))
            .toList();
    return ADDRESS
        .matcher(edited)
        .replaceAll(found -> Matcher.quoteReplacement(restored(found.group(), secret)));
  }

  /** Another table of the same database keeps the password too. */
  private static String restored(String shown, List<String> secret) {
    String table = shown.replaceFirst("^[^#]*", "");
    String server = shown.substring(0, shown.length() - table.length());
    for (String address : secret) {
      String own = hidden(address).replaceFirst("^[^#]*", "");
      if (hidden(address).equals(server + own)) {
        return address.substring(0, address.length() - own.length()) + table;
      }
    }
    return shown;
  }

  /** Refuses a password that was typed into a field. */
  public static String requireNone(String field, String text) {
    if (!hide(text).equals(text)) {
      throw Refusal.of(
          field,
          "Leave the password out. Give the whole address when you start the studio, and it is"
              + " used without being shown or saved.");
    }
    return text;
  }

  private static String hidden(String address) {
    return SourceSpec.of(address).location();
  }
}
