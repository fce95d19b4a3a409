package dev.assay.suggest;

import dev.assay.engine.Engine;
import dev.assay.engine.Row;
import dev.assay.engine.Rows;
import dev.assay.profile.finding.text.ColumnNames;
import dev.assay.report.Figures;
import dev.assay.report.Json;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.From;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.Table;
import dev.assay.sql.type.Type;
import dev.assay.sql.type.Type.Kind;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A way to join another table.
 *
 * @param matched the rows that find a partner, of {@code rows}
 * @param extraRows the rows that the join would add, where a row finds several
 */
public record JoinKey(
    String left, String right, String on, long rows, long matched, long extraRows, double score) {
  private static final int MOST_COLUMNS = 30;
  private static final String ALIAS = "other";

  /** A column, or the day of one, that could be a key. */
  private record Side(String name, Function<Expr, Expr> of, Type type) {}

  /** The likely keys, the best first, from one pass over each table. */
  public static List<JoinKey> between(Engine engine, Table table, Table other) {
    List<Side> own = sides(table);
    List<Side> theirs = sides(other);
    if (own.isEmpty() || theirs.isEmpty()) {
      return List.of();
    }
    long rows =
        engine.query(Sql.query("SELECT COUNT(*) AS n FROM {0}", table)).single().getLong("n");
    Rows overlaps =
        engine.query(
            Sql.query(
                "SELECT a.side AS mine, b.side AS theirs, SUM(a.n) AS matched, SUM(a.n * (b.n - 1)) AS extra, COUNT(*) AS shared FROM {0} AS a JOIN {1} AS b USING (value) GROUP BY 1, 2",
                counted(table, own), counted(other, theirs)));
    return overlaps.stream()
        .filter(row -> row.getLong("matched") * 20 >= rows)
        .flatMap(
            row ->
                key(
                    own.get((int) row.getLong("mine")),
                    theirs.get((int) row.getLong("theirs")),
                    rows,
                    row)
                    .stream())
        .sorted(Comparator.comparingDouble(JoinKey::score).reversed().thenComparing(JoinKey::on))
        .limit(5)
        .toList();
  }

  public Suggestion suggestion(Object source) {
    Map<String, Object> body = new LinkedHashMap<>();
    body.put("type", "left");
    body.put("with", source);
    body.put("as", ALIAS);
    body.put("on", on);
    Proposal join =
        Proposal.of(
            left,
            "Join on "
                + left
                + " = "
                + right
                + ": "
                + Figures.percent(matched, rows)
                + " of the rows match"
                + (extraRows == 0
                    ? ""
                    : ", and " + Figures.count(extraRows, "row") + " would be added"),
            "join",
            body,
            Proposal.Rank.EXTRACT);
    return new Suggestion(
        extraRows == 0 ? join : join.asking("Some rows match several. Which should each take?"),
        matched,
        0,
        List.of());
  }

  Json json() {
    return Json.object()
        .put("left", left)
        .put("right", right)
        .put("on", on)
        .put("match_rate", (double) matched / rows)
        .put("matched_rows", matched)
        .put("extra_rows", extraRows)
        .put("multiplies", extraRows > 0);
  }

  private static Optional<JoinKey> key(Side mine, Side theirs, long rows, Row overlap) {
    if (mine.type().isTemporal() != theirs.type().isTemporal()) {
      return Optional.empty();
    }
    Set<String> shared = new HashSet<>(ColumnNames.words(mine.name()));
    shared.retainAll(ColumnNames.words(theirs.name()));
    double named = mine.name().equalsIgnoreCase(theirs.name()) ? 1 : shared.isEmpty() ? 0 : 0.8;
    long matched = overlap.getLong("matched");
    // Small numbers overlap by chance, and a few shared values make a category rather than a key.
    double telling =
        Math.min(1, Math.log1p((double) overlap.getLong("shared")) / Math.log(30))
            * (mine.type().isNumber() && named == 0 ? 0.25 : 1);
    double score =
        (double) matched
            / rows
            * telling
            * (1 + named)
            / Math.sqrt(1 + (double) overlap.getLong("extra") / matched);
    Expr on =
        Sql.expr(
            "{0} = {1}",
            mine.of().apply(Sql.column(mine.name())),
            theirs.of().apply(Sql.column(ALIAS, theirs.name())));
    return Optional.of(
        new JoinKey(
            mine.name(),
            theirs.name(),
            Sql.text(on),
            rows,
            matched,
            overlap.getLong("extra"),
            score));
  }

  private static List<Side> sides(Table table) {
    return table.schema().columns().stream()
        .flatMap(
            column ->
                Stream.concat(
                    Stream.of(column.type())
                        .filter(
                            type ->
                                type.is(Kind.STRING) || type.is(Kind.INT64) || type.is(Kind.DATE))
                        .map(type -> new Side(column.name(), Function.identity(), type)),
                    Stream.of(column.type())
                        .filter(type -> type.is(Kind.DATETIME) || type.is(Kind.TIMESTAMP))
                        .map(
                            type ->
                                new Side(
                                    column.name(),
                                    value -> Sql.expr("DATE({0})", value),
                                    Type.DATE))))
        .limit(MOST_COLUMNS)
        .toList();
  }

  private static Query counted(Table table, List<Side> sides) {
    List<Expr> texts =
        IntStream.range(0, sides.size())
            .mapToObj(
                i ->
                    Sql.as(
                        Sql.expr(
                            "CAST({0} AS STRING)",
                            sides.get(i).of().apply(Sql.column(sides.get(i).name()))),
                        "side" + i))
            .toList();
    return Sql.query(
        "SELECT side, value, COUNT(*) AS n FROM (SELECT {0} FROM {1}) UNPIVOT(value FOR side IN ({2})) GROUP BY side, value",
        texts,
        table,
        IntStream.range(0, sides.size())
            .mapToObj(i -> new From.Group(List.of("side" + i), Sql.literal(i)))
            .toList());
  }
}
