package dev.assay.check.rule;

import dev.assay.report.Figures;
import dev.assay.report.Text;
import dev.assay.series.TimeAxis;
import dev.assay.source.SourceSpec;
import dev.assay.spelling.NumberText;
import dev.assay.spelling.TemporalText;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Spot;
import dev.assay.sql.type.Type;
import dev.assay.sql.type.Type.Kind;
import dev.assay.yaml.SourceBlock;
import dev.assay.yaml.YamlNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What the values of a column must be, once they are there and can be read. */
public interface Constraint {
  /** The kind of its reason. */
  String kind();

  /** What is wrong with a value that breaks it, to follow the column's name. */
  Text breach(CheckedTable.Cell cell);

  Expr holds(CheckedTable.Cell cell, RuleScope scope);

  /** The type that it takes a column of text to have. */
  default Optional<Type> impliedType() {
    return Optional.empty();
  }

  /** Inclusive bounds, of which one may be open. */
  record Between(Optional<YamlNode> least, Optional<YamlNode> greatest) implements Constraint {
    static Between read(YamlNode bounds) {
      if (!bounds.isList() || bounds.items().size() != 2) {
        throw bounds.error(
            "'between' takes two bounds, such as [1, 1000]. Write null for one that is open.");
      }
      return new Between(
          Optional.of(bounds.items().get(0)).filter(bound -> !bound.isNull()),
          Optional.of(bounds.items().get(1)).filter(bound -> !bound.isNull()));
    }

    @Override
    public String kind() {
      return "out_of_range";
    }

    @Override
    public Text breach(CheckedTable.Cell cell) {
      Optional<Text> low = least.map(bound -> Text.cell(cell.name(), bound.text()));
      Optional<Text> high = greatest.map(bound -> Text.cell(cell.name(), bound.text()));
      if (low.isPresent() && high.isPresent()) {
        return Text.format("is outside {} to {}", low.get(), high.get());
      }
      return low.map(bound -> Text.format("is below {}", bound))
          .or(() -> high.map(bound -> Text.format("is above {}", bound)))
          .orElse(Text.of("is out of range"));
    }

    @Override
    public Expr holds(CheckedTable.Cell cell, RuleScope scope) {
      return Sql.and(
          Stream.concat(
                  least.map(bound -> compare("$>=", cell, scope, bound)).stream(),
                  greatest.map(bound -> compare("$<=", cell, scope, bound)).stream())
              .toList());
    }

    @Override
    public Optional<Type> impliedType() {
      YamlNode bound = least.or(() -> greatest).orElse(null);
      if (bound == null) {
        return Optional.empty();
      }
      if (!bound.isQuoted() && NumberText.parse(bound.text(), '.') != null) {
        return Optional.of(Type.NUMERIC);
      }
      return Optional.of(Type.DATETIME).filter(type -> hasDate(bound));
    }

    /** A date covers its whole day, and a time without an offset is one of the source's zone. */
    public static Expr compare(
        String operator, CheckedTable.Cell cell, RuleScope scope, YamlNode bound) {
      TimeAxis local = new TimeAxis(cell.value(), cell.type()).in(scope.table().source().zone());
      TemporalText time = TemporalText.parse(bound.text());
      List<Expr> sides = List.of(cell.value(), bound.value(cell.type()));
      if (time != null && cell.type().isTemporal() && !cell.type().is(Kind.TIME)) {
        if (time.timeLayout().isEmpty()) {
          sides = List.of(Sql.expr("DATE({0})", local.civil()), bound.value(Type.DATE));
        } else if (local.zone().isPresent() && time.offset() == null) {
          sides = List.of(local.civil(), bound.value(Type.DATETIME));
        }
      }
      return new Expr.Call(operator, sides, new Spot(bound.place()));
    }

    private static boolean hasDate(YamlNode bound) {
      TemporalText time = TemporalText.parse(bound.text());
      return time != null && !time.dateLayout().isEmpty();
    }
  }

  /** A list of the values that are allowed. */
  record OneOf(YamlNode values) implements Constraint {
    private static final int SHOWN = 6;

    static OneOf read(YamlNode values) {
      if (values.oneOrMore().isEmpty()) {
        throw values.error("'in' needs at least one value.");
      }
      return new OneOf(values);
    }

    @Override
    public String kind() {
      return "not_in_set";
    }

    @Override
    public Text breach(CheckedTable.Cell cell) {
      List<String> all = values.texts();
      List<Object> shown = new ArrayList<>();
      all.stream()
          .limit(SHOWN)
          .forEach(
              value ->
                  shown.add(
                      Figures.setOff(value).equals(value)
                          ? Text.cell(cell.name(), value)
                          : Text.format("'{}'", Text.cell(cell.name(), value))));
      Object last =
          all.size() > SHOWN
              ? Figures.count(all.size() - SHOWN) + " more"
              : shown.remove(shown.size() - 1);
      return Text.format(
          "is not one of {}{}{}", Text.join(", ", shown), shown.isEmpty() ? "" : " or ", last);
    }

    @Override
    public Expr holds(CheckedTable.Cell cell, RuleScope scope) {
      List<Expr> parts = new ArrayList<>(List.of(cell.value()));
      values.oneOrMore().forEach(item -> parts.add(item.value(cell.type())));
      return new Expr.Call("$IN", parts, new Spot(values.place()));
    }
  }

  /** A regular expression for the whole cell, as it was written. */
  record Matches(YamlNode regex) implements Constraint {
    @Override
    public String kind() {
      return "no_match";
    }

    @Override
    public Text breach(CheckedTable.Cell cell) {
      return Text.format("does not match {}", Text.cell(cell.name(), regex.text()));
    }

    @Override
    public Expr holds(CheckedTable.Cell cell, RuleScope scope) {
      Expr whole = Sql.literal("^(?:" + regex.text() + ")$");
      return new Expr.Call("REGEXP_CONTAINS", List.of(cell.text(), whole), new Spot(regex.place()));
    }
  }

  /** A column of another table that has every value. */
  record References(OtherTable other, Expr.Name column) implements Constraint {
    static References read(YamlNode node, String ownName, RuleInputs inputs) {
      boolean nested = node.isMap() && node.has("source");
      SourceSpec spec =
          nested
              ? node.allowKeys("source", "column").get("source").source()
              : SourceBlock.read(node, List.of("column"));
      List<Expr.Name> columns =
          node.isMap() && node.has("column")
              ? RuleKinds.someColumns(node.get("column"))
              : List.of(new Expr.Name(ownName, new Spot(node.place())));
      if (columns.size() > 1) {
        throw node.get("column")
            .error(
                "One column references one. For several, add a rule with references: {by: [a, b], with: "
                    + "FILE}.");
      }
      return new References(new OtherTable(inputs.source(spec), node.place()), columns.get(0));
    }

    @Override
    public String kind() {
      return "no_reference";
    }

    @Override
    public Text breach(CheckedTable.Cell cell) {
      return Text.of("is not in " + other.name());
    }

    @Override
    public Expr holds(CheckedTable.Cell cell, RuleScope scope) {
      return other.holds(scope, List.of(cell), List.of(column));
    }
  }
}
