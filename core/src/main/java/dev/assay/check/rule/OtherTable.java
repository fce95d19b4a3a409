package dev.assay.check.rule;

import dev.assay.error.Place;
import dev.assay.source.SourceSpec;
import dev.assay.source.type.Keys;
import dev.assay.source.type.TypedSource;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Column;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Spot;
import dev.assay.sql.tree.Symbol;
import dev.assay.sql.tree.Table;
import dev.assay.sql.type.Type.Kind;
import dev.assay.yaml.Placing;
import dev.assay.yaml.YamlNode;
import java.util.ArrayList;
import java.util.List;

/** A second table that a rule reads, and where the file names it. */
public record OtherTable(SourceSpec spec, Place place) {
  static OtherTable read(YamlNode node, RuleInputs inputs) {
    return new OtherTable(inputs.source(node.source()), node.place());
  }

  String name() {
    return spec.location();
  }

  TypedSource open(RuleScope scope) {
    return Placing.at(place, () -> scope.job().catalog().open(spec));
  }

  void requireSoundKeys(RuleScope scope, List<Expr.Name> own, List<Expr.Name> theirs) {
    Keys.requireApart(
        scope.key(own), new Keys.Side(open(scope), theirs.stream().map(Expr.Name::name).toList()));
  }

  /** Whether one of its rows has these cells in these columns. */
  Expr holds(RuleScope scope, List<CheckedTable.Cell> cells, List<Expr.Name> columns) {
    TypedSource source = open(scope);
    Table table = source.table();
    List<Expr> keys = new ArrayList<>();
    List<Expr> equal = new ArrayList<>();
    for (int i = 0; i < cells.size(); i++) {
      Column column = table.schema().require(columns.get(i));
      CheckedTable.Cell cell = cells.get(i);
      // Codes that are numbers in one table and text in the other are matched as written.
      boolean asText = cell.type().is(Kind.STRING) != column.type().is(Kind.STRING);
      Symbol key = Symbol.of("key", i);
      keys.add(Sql.as(asText ? source.cell(column.name()) : source.value(column.name()), key));
      List<Expr> sides = List.of(key.column(), asText ? cell.text() : cell.value());
      equal.add(new Expr.Call("$=", sides, new Spot(place)));
    }
    return Sql.expr(
        "EXISTS (SELECT 1 FROM (SELECT {0} FROM {1}) WHERE {2})",
        keys, source.source().table(), Sql.and(equal));
  }
}
