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

  private static final int LONGEST_NAME = 300;
  private static final Pattern REFUSED =
      Pattern.compile("[^\\p{L}\\p{N}\\p{M}\\p{Pc}\\p{Pd} &%=+:'<>#|]");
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

  /** Each character that BigQuery refuses is spelled out as its code, and a long name is cut. */
  @Override
  public String columnName(String name) {
    String allowed =
        (RESERVED.matcher(name).lookingAt() ? "c" : "")
            + REFUSED
                .matcher(name)
                .replaceAll(found -> "_" + Integer.toHexString(found.group().codePointAt(0)) + "_");
    // A name that is cut leaves room for the number that tells it from another.
    return allowed.codePointCount(0, allowed.length()) <= LONGEST_NAME
        ? allowed
        : allowed.substring(0, allowed.offsetByCodePoints(0, LONGEST_NAME - 20));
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
