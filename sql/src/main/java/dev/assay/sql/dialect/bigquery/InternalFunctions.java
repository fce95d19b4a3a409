package dev.assay.sql.dialect.bigquery;

import dev.assay.error.AssayException;
import dev.assay.sql.function.TableRow;
import dev.assay.sql.parse.Parser;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.type.Type;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/**
 * The functions that BigQuery lacks, in the GoogleSQL that this folder's {@code functions.txt}
 * gives them.
 */
final class InternalFunctions {
  private static final Map<String, String> TEMPLATES = new HashMap<>();

  static {
    for (TableRow row : TableRow.beside(InternalFunctions.class)) {
      row.names().forEach(name -> TEMPLATES.put(name, row.body()));
    }
  }

  private InternalFunctions() {}

  /** Any other call stays as it is. */
  static Expr spelledOut(Expr.Call call, Type result) {
    if (call.name().equals("ASSAY.MATCHES")) {
      throw new AssayException(
          "MATCH_RECOGNIZE is not supported on BigQuery within a recipe or beside a file. Make it a view there, and read that.");
    }
    String template = TEMPLATES.get(call.name());
    return template == null
        ? call
        : Parser.ofTemplate(
                template, Arrays.asList(call.arguments().get(0), call.arguments(), result))
            .expr();
  }
}
