package dev.assay.session;

import dev.assay.report.Addresses;
import java.util.List;
import java.util.Optional;

/** The servers and buckets that a confined session may reach. */
final class AllowedAddresses {
  private AllowedAddresses() {}

  /**
   * The address, if it is one of those allowed, a table of one, or a path under one. It gains the
   * password with which that one was given, so that pages and files need not hold it.
   */
  static Optional<String> match(String address, List<String> allowed) {
    String wanted = Addresses.withoutSecrets(address);
    for (String given : allowed) {
      String whole = Addresses.withoutTable(given).replaceFirst("/+$", "");
      String root = Addresses.withoutSecrets(whole);
      if (wanted.startsWith(root) && staysWithin(wanted.substring(root.length()))) {
        return Optional.of(
            wanted.equals(address) ? whole + wanted.substring(root.length()) : address);
      }
    }
    return Optional.empty();
  }

  /** Options, a user or a step upwards could lead to another server or folder. */
  private static boolean staysWithin(String rest) {
    return rest.isEmpty()
        || rest.startsWith("#")
        || (rest.startsWith("/") && !rest.matches("(?is).*([?@\\\\]|/(\\.|%2e){2}|%2f).*"));
  }
}
