package dev.assay.workspace;

import static java.util.Objects.requireNonNull;

import dev.assay.error.AssayException;
import dev.assay.report.Json;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A {@code .assay} folder. Several processes can use one at once, since SQLite orders their writes.
 */
public final class Workspace implements AutoCloseable {
  public static final String FOLDER = ".assay";
  private final Path folder;
  private @Nullable Connection connection;

  private Workspace(Path folder) {
    this.folder = folder;
  }

  /** The workspace of this folder or the nearest one above it. */
  public static Optional<Workspace> find(Path start) {
    for (Path at = start.toAbsolutePath().normalize(); at != null; at = at.getParent()) {
      if (Files.isDirectory(at.resolve(FOLDER))) {
        return Optional.of(new Workspace(at.resolve(FOLDER)));
      }
    }
    return Optional.empty();
  }

  /** The workspace of this folder, made if it has none. */
  public static Workspace at(Path project) {
    Path absolute = project.toAbsolutePath().normalize();
    Path folder = absolute.endsWith(FOLDER) ? absolute : absolute.resolve(FOLDER);
    try {
      Files.createDirectories(folder.resolve("tables"));
      if (!Files.exists(folder.resolve(".gitignore"))) {
        Files.writeString(folder.resolve(".gitignore"), "*\n");
      }
    } catch (IOException e) {
      throw new AssayException(
          "Cannot make the workspace "
              + folder
              + ". Choose a folder that can be written, with --workspace.",
          e);
    }
    return new Workspace(folder);
  }

  public Path folder() {
    return folder;
  }

  /** The folder that holds the workspace, from which its stored paths start. */
  public Path project() {
    return requireNonNull(folder.getParent());
  }

  public Relations relations() {
    return new Relations(this);
  }

  public Runs runs() {
    return new Runs(this);
  }

  /** The values of one area, such as the schedules, by name. */
  public Map<String, Json> entries(String area) {
    Map<String, Json> entries = new LinkedHashMap<>();
    execute("SELECT name, value FROM entries WHERE area = ? ORDER BY name", area)
        .forEach(row -> entries.put(row.get(0), Json.parse(row.get(1))));
    return entries;
  }

  public void put(String area, String name, Json value) {
    execute("INSERT OR REPLACE INTO entries VALUES (?, ?, ?)", area, name, value.toString());
  }

  /** Changes an entry unless another process has changed it first, and says whether it did. */
  public boolean swap(String area, String name, Json old, Json value) {
    return !execute(
            "UPDATE entries SET value = ? WHERE area = ? AND name = ? AND value = ? RETURNING name",
            value.toString(),
            area,
            name,
            old.toString())
        .isEmpty();
  }

  public boolean remove(String area, String name) {
    return !execute("DELETE FROM entries WHERE area = ? AND name = ? RETURNING name", area, name)
        .isEmpty();
  }

  /** Runs statements as one, while no other process writes. */
  synchronized <T> T atomically(Supplier<T> work) {
    execute("BEGIN IMMEDIATE");
    try {
      T result = work.get();
      execute("COMMIT");
      return result;
    } catch (RuntimeException e) {
      try {
        execute("ROLLBACK");
      } catch (AssayException rolledBackAlready) {
        e.addSuppressed(rolledBackAlready);
      }
      throw e;
    }
  }

  /** Runs one statement, which is atomic, and gives its rows as text. */
  synchronized List<List<String>> execute(String sql, Object... parameters) {
    try (PreparedStatement statement = connection().prepareStatement(sql)) {
      for (int i = 0; i < parameters.length; i++) {
        statement.setObject(i + 1, parameters[i]);
      }
      List<List<String>> rows = new ArrayList<>();
      if (statement.execute()) {
        try (ResultSet result = statement.getResultSet()) {
          while (result.next()) {
            List<String> row = new ArrayList<>();
            for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
              row.add(result.getString(i));
            }
            rows.add(row);
          }
        }
      }
      return rows;
    } catch (SQLException e) {
      throw new AssayException(
          "Cannot use the workspace "
              + folder
              + ": "
              + e.getMessage()
              + ". Check that it can be written, and that the disk has room.",
          e);
    }
  }

  private Connection connection() throws SQLException {
    if (connection != null) {
      return connection;
    }
    Properties settings = new Properties();
    settings.setProperty("busy_timeout", "60000");
    Connection opened =
        org.sqlite.JDBC.createConnection(
            "jdbc:sqlite:" + folder.resolve("catalog.db").toUri(), settings);
    connection = opened;
    try {
      requirePresentFormat();
    } catch (RuntimeException | SQLException e) {
      // Closing also rolls back a migration that has begun.
      connection = null;
      opened.close();
      throw e;
    }
    return opened;
  }

  private void requirePresentFormat() throws SQLException {
    int found = Migrations.formatOf(this);
    if (found > Migrations.FORMAT) {
      throw new AssayException(
          "The workspace "
              + folder
              + " has format "
              + found
              + ", and this Assay knows only "
              + Migrations.FORMAT
              + ". Upgrade Assay.");
    }
    if (found == Migrations.FORMAT) {
      return;
    }
    // Changing the journal does not wait for other processes, so first users take turns.
    synchronized (Workspace.class) {
      try (FileChannel turn =
              FileChannel.open(
                  folder.resolve("create.lock"),
                  StandardOpenOption.CREATE,
                  StandardOpenOption.WRITE);
          FileLock unused = turn.lock()) {
        execute("PRAGMA journal_mode = WAL");
        Migrations.apply(this);
      } catch (IOException e) {
        throw new SQLException(e.toString(), e);
      }
    }
  }

  @Override
  public synchronized void close() {
    try {
      if (connection != null) {
        connection.close();
      }
    } catch (SQLException e) {
      throw new AssayException("Cannot close the workspace " + folder + ": " + e.getMessage(), e);
    }
  }

  /** The cached answers about a source, whose state gives the secret. */
  public AnswerCache cache(byte[] secret) {
    return new AnswerCache(folder().resolve("cache"), secret);
  }
}
