package dev.assay.sql.dialect.bigquery;

import dev.assay.sql.bound.Plan;
import dev.assay.sql.dialect.Generator;
import dev.assay.sql.dialect.Notes;
import dev.assay.sql.print.GoogleSql;
import dev.assay.sql.print.Printer;
import dev.assay.sql.type.Type;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** BigQuery's SQL: the typed tree is turned back into a written one, which is printed. */
public final class BigQueryGenerator implements Generator {
  public static final BigQueryGenerator INSTANCE = new BigQueryGenerator();

  private static final String REFUSED = "!\"$()*,./;?@[\\]^`{}~\n\r\t";
  private static final Pattern RESERVED =
      Pattern.compile("(?i)_(TABLE_|FILE_|PARTITION|ROW_TIMESTAMP|_ROOT__|COLIDENTIFIER|CHANGE_)");

  private BigQueryGenerator() {}

  @Override
  public String write(Plan plan, Notes notes) {
    return Printer.query(new QueryUnbinder(plan, notes).query(plan));
  }

  /** The one expression of a pruned query over one table. */
  public String expression(Plan.Block block) {
    return Printer.expr(new QueryUnbinder(block, new Notes(true)).expression(block));
  }

  @Override
  public String identifier(String name) {
    return GoogleSql.identifier(name);
  }

  /** Each character that BigQuery refuses is spelled out as its code. */
  @Override
  public String columnName(String name) {
    StringBuilder allowed =
        new StringBuilder(name.startsWith("_") && RESERVED.matcher(name).lookingAt() ? "c" : "");
    name.chars()
        .forEach(
            c ->
                allowed.append(
                    REFUSED.indexOf(c) < 0
                        ? Character.toString((char) c)
                        : "_" + Integer.toHexString(c) + "_"));
    return allowed.toString();
  }

  @Override
  public String string(String text) {
    return GoogleSql.string(text);
  }

  @Override
  public String literal(@Nullable Object value, Type type) {
    String text = GoogleSql.literal(value, type);
    return value instanceof Number number && number.doubleValue() < 0 ? "(" + text + ")" : text;
  }

  @Override
  public String typeName(Type type) {
    return GoogleSql.typeName(type);
  }
}
