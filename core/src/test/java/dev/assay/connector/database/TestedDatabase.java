package dev.assay.connector.database;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.session.Settings;
import dev.assay.suite.TestedEngine;
import dev.assay.testing.Programs;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** A real database on loopback, started on first use and stopped with the tests. */
public enum TestedDatabase implements TestedEngine {
  POSTGRESQL {
    @Override
    void start(Path home) throws IOException {
      Path initdb = Programs.find("initdb", "the package postgresql", debianFolders());
      // The server refuses to run as root.
      boolean root = System.getProperty("user.name").equals("root");
      List<String> owner =
          root
              ? List.of("setpriv", "--reuid=postgres", "--regid=postgres", "--clear-groups")
              : List.of();
      Files.writeString(home.resolve("password"), PASSWORD);
      Files.setPosixFilePermissions(
          home.resolve("server.key"), PosixFilePermissions.fromString("rw-------"));
      if (root) {
        Programs.run(home, List.of("chown", "-R", "postgres", home));
      }
      Programs.run(
          home,
          command(
              owner,
              initdb,
              "-D data -U shop -A scram-sha-256 --pwfile password -E UTF8 --no-sync"));
      serve(
          home,
          command(
              owner,
              initdb.resolveSibling("postgres"),
              "-D data -h 127.0.0.1 -F -c unix_socket_directories= -c timezone=Asia/Tokyo -c ssl=on"
                  + " -c ssl_cert_file=../server.crt -c ssl_key_file=../server.key -p "
                  + port()));
    }

    @Override
    public String address() {
      return "postgresql://shop:" + PASSWORD + "@127.0.0.1:" + port() + "/postgres";
    }

    @Override
    String jdbcUrl() {
      return "jdbc:postgresql://127.0.0.1:" + port() + "/postgres";
    }
  },

  MARIADB {
    @Override
    void start(Path home) throws IOException {
      String from = "the package mariadb-server";
      Path server = Programs.find("mariadbd", from, Path.of("/usr/sbin"));
      String own =
          "--no-defaults --datadir="
              + home.resolve("data")
              + " --innodb-log-file-size=8M --user="
              + System.getProperty("user.name");
      Programs.run(
          home,
          command(List.of(), Programs.find("mariadb-install-db", from), own + " --skip-test-db"));
      Files.writeString(
          home.resolve("init.sql"),
          "CREATE DATABASE shop CHARACTER SET utf8mb4;\nGRANT ALL ON *.* TO shop@'127.0.0.1' IDENTIFIED BY '"
              + PASSWORD
              + "' WITH GRANT OPTION;\n");
      serve(
          home,
          command(
              List.of(),
              server,
              own
                  + " --bind-address=127.0.0.1 --skip-name-resolve --sql-mode= --default-time-zone=+09:00"
                  + " --innodb-flush-method=nosync --innodb-flush-log-at-trx-commit=0"
                  + " --socket=%1$s/socket --init-file=%1$s/init.sql --ssl-cert=%1$s/server.crt --ssl-key=%1$s/server.key --port=%2$d"
                      .formatted(home, port())));
    }

    @Override
    public String address() {
      return "mysql://shop:" + PASSWORD + "@127.0.0.1:" + port() + "/shop";
    }

    @Override
    String jdbcUrl() {
      return "jdbc:mariadb://127.0.0.1:" + port() + "/shop";
    }
  },

  SQLITE {
    @Override
    void start(Path home) {}

    @Override
    public String address() {
      return home().resolve("shop.db").toString();
    }

    @Override
    String jdbcUrl() {
      return "jdbc:sqlite:" + address();
    }
  };

  /** It has the signs that people forget to escape. */
  public static final String PASSWORD = "s3cr@t#w/rd";

  private static final Map<TestedDatabase, Path> HOMES = new HashMap<>();
  private static final Map<TestedDatabase, Integer> PORTS = new ConcurrentHashMap<>();
  private static final List<Process> SERVERS = new CopyOnWriteArrayList<>();

  static {
    Runtime.getRuntime().addShutdownHook(new Thread(TestedDatabase::stopAll));
  }

  abstract void start(Path home) throws IOException;

  /** The address that a user would give. */
  public abstract String address();

  abstract String jdbcUrl();

  int port() {
    return PORTS.computeIfAbsent(this, unused -> Programs.freePort());
  }

  /** The server's folder, which has its certificate server.crt, and a stranger's, other.crt. */
  Path home() {
    if (!HOMES.containsKey(this)) {
      try {
        Path home = Files.createTempDirectory("assay-database");
        Path openssl = Programs.find("openssl", "the package openssl");
        for (String name : List.of("server", "other")) {
          Programs.run(
              home,
              command(
                  List.of(),
                  openssl,
                  "req -x509 -nodes -newkey rsa:2048 -subj /CN=%1$s -addext subjectAltName=IP:127.0.0.1 -keyout %1$s.key -out %1$s.crt"
                      .formatted(name)));
        }
        start(home);
        HOMES.put(this, home);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    return HOMES.get(this);
  }

  @Override
  public Settings settings() {
    home();
    return new Settings()
        .environment(
            Map.of(
                "HOME",
                home().toString(),
                "PGPASSWORD",
                PASSWORD,
                "MYSQL_PWD",
                PASSWORD,
                "ASSAY_JDBC_USER",
                "shop",
                "ASSAY_JDBC_PASSWORD",
                PASSWORD));
  }

  @Override
  public String table(String name) {
    return address() + "#" + name;
  }

  @Override
  public String view(String name) {
    return name;
  }

  Connection connect() throws SQLException {
    return DriverManager.getConnection(jdbcUrl(), "shop", PASSWORD);
  }

  /** Runs statements with the database's own driver, and gives the last one's rows as text. */
  public List<String> run(String... statements) {
    home();
    List<String> lines = new ArrayList<>();
    try (Connection connection = connect();
        Statement statement = connection.createStatement()) {
      for (String sql : statements) {
        lines.clear();
        try (ResultSet rows = statement.execute(sql) ? statement.getResultSet() : null) {
          while (rows != null && rows.next()) {
            StringJoiner line = new StringJoiner("|");
            for (int i = 1; i <= rows.getMetaData().getColumnCount(); i++) {
              line.add(Objects.toString(rows.getString(i), "NULL"));
            }
            lines.add(line.toString());
          }
        }
      }
      return lines;
    } catch (SQLException e) {
      throw new AssertionError(e);
    }
  }

  void serve(Path home, List<Object> command) throws IOException {
    Path log = home.resolve("server.log");
    Process server = Programs.start(home, command, log);
    SERVERS.add(server);
    while (!answers()) {
      assertThat(server.isAlive()).as(Files.readString(log)).isTrue();
      java.util.concurrent.locks.LockSupport.parkNanos(100_000_000);
    }
  }

  private boolean answers() {
    try (Connection connection = connect()) {
      return connection.isValid(1);
    } catch (SQLException e) {
      return false;
    }
  }

  private static List<Object> command(List<String> prefix, Path program, String arguments) {
    List<Object> words = new ArrayList<>(prefix);
    words.add(program);
    words.addAll(List.of(arguments.split(" ")));
    return words;
  }

  private static Path[] debianFolders() {
    java.io.File[] versions = new java.io.File("/usr/lib/postgresql").listFiles();
    return Stream.ofNullable(versions)
        .flatMap(Stream::of)
        .map(version -> version.toPath().resolve("bin"))
        .toArray(Path[]::new);
  }

  private static void stopAll() {
    SERVERS.forEach(Process::destroy);
    SERVERS.forEach(server -> server.onExit().orTimeout(20, TimeUnit.SECONDS).join());
    HOMES.values().forEach(home -> org.assertj.core.util.Files.delete(home.toFile()));
  }
}
