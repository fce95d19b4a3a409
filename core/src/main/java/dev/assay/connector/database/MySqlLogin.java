package dev.assay.connector.database;

import static java.util.Objects.requireNonNull;

import dev.assay.error.AssayException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;

/** Connects to MySQL or MariaDB with the options, variables and option file of their own client. */
final class MySqlLogin {
  private static final List<String> OPTIONS =
      List.of(
          "user",
          "password",
          "connect-timeout",
          "ssl-mode",
          "ssl-ca",
          "ssl-keystore",
          "ssl-keystore-password");
  private static final Map<String, String> VARIABLES =
      Map.of("password", "MYSQL_PWD", "host", "MYSQL_HOST", "port", "MYSQL_TCP_PORT");
  private static final Map<String, String> TLS_MODES =
      Map.of(
          "DISABLED", "disable",
          "PREFERRED", "trust",
          "REQUIRED", "trust",
          "VERIFY_CA", "verify-ca",
          "VERIFY_IDENTITY", "verify-full");

  private final ServerAddress address;
  private final Map<String, String> environment;
  private final Map<String, String> optionFile;

  MySqlLogin(String address, Map<String, String> environment) {
    this.address = ServerAddress.parse(address, OPTIONS);
    this.environment = environment;
    optionFile =
        clientOptions(
            Path.of(environment.getOrDefault("HOME", System.getProperty("user.home")), ".my.cnf"));
  }

  Connection connect() throws SQLException {
    // As in MySQL's client, naming an authority asks for the server to be verified against it.
    String mode =
        setting("ssl-mode")
            .orElse(setting("ssl-ca").isPresent() ? "VERIFY_CA" : "PREFERRED")
            .toUpperCase(Locale.ROOT);
    String tls = TLS_MODES.get(mode);
    if (tls == null) {
      throw new AssayException(
          "ssl-mode is one of DISABLED, PREFERRED, REQUIRED, VERIFY_CA and VERIFY_IDENTITY.");
    }
    try {
      return connect(tls);
    } catch (SQLException e) {
      if (mode.equals("PREFERRED") && DatabaseErrors.isCut(e)) {
        return connect("disable");
      }
      throw e;
    }
  }

  private Connection connect(String tls) throws SQLException {
    Properties properties = new Properties();
    properties.setProperty("sslMode", tls);
    properties.setProperty(
        "user", setting("user", address.user()).orElse(System.getProperty("user.name")));
    properties.setProperty("connectTimeout", setting("connect-timeout").orElse("15") + "000");
    properties.setProperty(
        "database",
        address
            .database()
            .orElseThrow(
                () ->
                    new AssayException(
                        "The address names no database. Write mysql://user@host/database#table.")));
    // The text protocol rounds a FLOAT to six digits.
    properties.setProperty("useServerPrepStmts", "true");
    // With this on, a server could ask for any local file.
    properties.setProperty("allowLocalInfile", "false");
    setting("password", address.password())
        .ifPresent(value -> properties.setProperty("password", value));
    Map.of(
            "ssl-ca",
            "serverSslCert",
            "ssl-keystore",
            "keyStore",
            "ssl-keystore-password",
            "keyStorePassword")
        .forEach(
            (ours, theirs) ->
                setting(ours).ifPresent(value -> properties.setProperty(theirs, value)));
    String server =
        setting("host", address.host()).orElse("localhost")
            + ":"
            + setting("port", address.port()).orElse("3306");
    return requireNonNull(
        new org.mariadb.jdbc.Driver().connect("jdbc:mariadb://" + server + "/", properties));
  }

  private Optional<String> setting(String option) {
    return setting(option, Optional.empty());
  }

  private Optional<String> setting(String option, Optional<String> inAddress) {
    return address
        .option(option)
        .or(() -> inAddress)
        .or(() -> Optional.ofNullable(optionFile.get(option)))
        .or(() -> Optional.ofNullable(VARIABLES.get(option)).map(environment::get));
  }

  /** The options under {@code [client]}. */
  private static Map<String, String> clientOptions(Path file) {
    Map<String, String> options = new HashMap<>();
    boolean inClient = false;
    for (String line : lines(file)) {
      String[] pair = line.strip().split("\\s*=\\s*", 2);
      if (pair[0].startsWith("[")) {
        inClient = pair[0].equals("[client]");
      } else if (inClient && pair.length == 2) {
        options.put(
            pair[0].replace('_', '-'),
            pair[1].matches("([\"']).*\\1")
                ? pair[1].substring(1, pair[1].length() - 1)
                : pair[1].replaceFirst("\\s*#.*", ""));
      }
    }
    return options;
  }

  private static List<String> lines(Path file) {
    try {
      return Files.exists(file) ? Files.readAllLines(file) : List.of();
    } catch (IOException e) {
      throw new AssayException("Cannot read " + file + ". Check its permissions.", e);
    }
  }
}
