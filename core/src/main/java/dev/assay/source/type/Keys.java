package dev.assay.source.type;

import dev.assay.engine.Row;
import dev.assay.report.CellException;
import dev.assay.report.Text;
import dev.assay.spelling.Spelling;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Query;
import dev.assay.sql.type.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Refuses a key whose inferred type would make different texts equal, as with 1.1 and 1.10. */
public final class Keys {
  /** The columns of a source that make up a key. */
  public record Side(TypedSource source, List<String> columns) {
    private boolean isInferred(int part) {
      return source.isInferred(columns.get(part));
    }

    private Type type(int part) {
      return source.type(columns.get(part));
    }
  }

  private Keys() {}

  /**
   * Stops if two keys are equal only once they are typed, within a side or between sides. The
   * sides' columns are matched in order. Plain integers and ISO dates cost no scan.
   */
  public static void requireApart(Side... all) {
    List<Side> sides = List.of(all);
    for (Side side : sides) {
      boolean whole =
          side.columns().size() == sides.get(0).columns().size()
              && side.columns().stream()
                  .allMatch(name -> side.source().source().table().schema().find(name).isPresent());
      if (!whole) {
        return;
      }
    }
    List<Integer> parts = IntStream.range(0, sides.get(0).columns().size()).boxed().toList();
    if (parts.stream().noneMatch(part -> mayMerge(sides, part))) {
      return;
    }
    // A query of its own holds no guard that a caller could recover from.
    sides.forEach(side -> side.source().verify(side.columns()));
    List<Integer> compared = parts.stream().filter(part -> areComparable(sides, part)).toList();
    List<Integer> risky = compared.stream().filter(part -> mayMerge(sides, part)).toList();
    if (sides.size() > 1 && compared.size() < parts.size()) {
      sides.forEach(Keys::requireApart);
    } else if (!risky.isEmpty()) {
      for (Row row : sides.get(0).source().engine().query(clashes(sides, compared, risky))) {
        risky.forEach(part -> refuse(sides, part, row));
      }
    }
  }

  private static boolean mayMerge(List<Side> sides, int part) {
    List<Spelling> spellings =
        sides.stream()
            .filter(side -> side.isInferred(part))
            .map(side -> side.source().inferredSpelling(side.columns().get(part)))
            .toList();
    return spellings.stream().anyMatch(spelling -> !spelling.hasOneTextPerValue());
  }

  private static boolean areComparable(List<Side> sides, int part) {
    Type first = sides.get(0).type(part);
    return first.isOrderable()
        && sides.stream()
            .map(side -> side.type(part))
            .allMatch(type -> type.is(first.kind()) || (type.isNumber() && first.isNumber()));
  }

  private static Query clashes(List<Side> sides, List<Integer> parts, List<Integer> risky) {
    List<Query> selects = new ArrayList<>();
    for (Side side : sides) {
      List<Expr> items = new ArrayList<>();
      for (int part : parts) {
        items.add(Sql.as(side.source().value(side.columns().get(part)), "value" + part));
      }
      for (int part : risky) {
        Expr text = Sql.expr("TRIM({0})", side.source().readable(side.columns().get(part)));
        items.add(Sql.as(side.isInferred(part) ? text : Sql.nullOf(Type.STRING), "text" + part));
      }
      selects.add(Sql.query("SELECT {0} FROM {1} AS cells", items, side.source().source().table()));
    }
    List<Expr> texts = new ArrayList<>();
    List<Expr> differ = new ArrayList<>();
    for (int part : risky) {
      Expr text =
          Sql.expr(
              "IF({0} IS NULL, NULL, {1})", Sql.column("value" + part), Sql.column("text" + part));
      texts.addAll(
          List.of(
              Sql.as(Sql.expr("MIN({0})", text), "least" + part),
              Sql.as(Sql.expr("MAX({0})", text), "most" + part)));
      differ.add(Sql.expr("{0} != {1}", Sql.column("least" + part), Sql.column("most" + part)));
    }
    return Sql.query(
        "SELECT * FROM (SELECT {0} FROM {1} GROUP BY {2}) WHERE {3} ORDER BY 1, 2 LIMIT 1",
        texts,
        Sql.unionAll(selects),
        parts.stream().map(part -> Sql.column("value" + part)).toList(),
        Sql.or(differ));
  }

  private static void refuse(List<Side> sides, int part, Row row) {
    String least = row.getString("least" + part);
    String most = row.getString("most" + part);
    if (least == null || most == null || least.equals(most)) {
      return;
    }
    Side side = sides.stream().filter(each -> each.isInferred(part)).findFirst().orElseThrow();
    String column = side.columns().get(part);
    Type.Kind kind = side.type(part).kind();
    throw new CellException(
        Text.format(
            "In {}, the key {} holds {} and {}, which are one value as {}. Set types to {}=STRING to keep them apart, or to {}={} if they are the same.",
            Text.list(
                sides.stream().map(each -> each.source().source().name()).distinct().toList()),
            column,
            Text.quoted(column, least),
            Text.quoted(column, most),
            kind,
            column,
            column,
            kind));
  }
}
