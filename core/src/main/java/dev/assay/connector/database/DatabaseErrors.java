package dev.assay.connector.database;

import dev.assay.error.AssayException;
import dev.assay.report.CellException;
import dev.assay.report.Text;
import java.sql.SQLException;
import java.util.regex.Pattern;

/** Turns a driver's failures into messages, by their standard SQL state. */
final class DatabaseErrors {
  private static final Pattern ADDRESS = Pattern.compile("jdbc:\\S+");

  private DatabaseErrors() {}

  static AssayException reading(String name, Exception failure) {
    return explain("Cannot read " + name, failure);
  }

  static AssayException writing(String name, Exception failure) {
    return explain("Cannot write " + name, failure);
  }

  /** Whether the connection failed, so that the server's answer never came. */
  static boolean isCut(SQLException failure) {
    return state(failure).startsWith("08") || state(failure).startsWith("57P");
  }

  /** The server's words may quote a cell, so they are marked. The cause may hold a password. */
  private static AssayException explain(String problem, Exception failure) {
    String words =
        ADDRESS
            .matcher(String.valueOf(failure.getMessage()))
            .replaceAll("the address")
            .replaceFirst("^(ERROR: |FATAL: |\\(conn=\\d+\\) )", "")
            .replaceAll("\\s*\n\\s*", ". ")
            .replaceAll("\\.\\. ", ". ")
            .replaceFirst("\\.$", "");
    return new CellException(
        null, Text.format("{}: {}. {}", problem, Text.raw(words), wayOut(failure)));
  }

  private static String wayOut(Exception failure) {
    if (!(failure instanceof SQLException refusal)) {
      return "Check that the temporary folder has room.";
    }
    String state = state(refusal);
    if (state.startsWith("28") || state.equals("08004")) {
      return "Check the user, and give the password in the address, the environment or the database's password file.";
    }
    if (isCut(refusal)) {
      return "Check the host, the port and the TLS options, and that the server is running.";
    }
    if (state.startsWith("22") || state.startsWith("23")) {
      return "Mend the rows, or change the table's definition.";
    }
    return "Check the address, and the user's rights.";
  }

  private static String state(SQLException failure) {
    return String.valueOf(failure.getSQLState());
  }
}
