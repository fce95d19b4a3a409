package dev.assay.check.rule;

import dev.assay.destination.EngineText;
import dev.assay.source.type.Keys;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Spot;
import dev.assay.sql.type.Type;
import dev.assay.yaml.YamlNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * The entry for one column. Each cell fails for one reason: missing, else unreadable, else the
 * first constraint that it breaks.
 *
 * @param missing the texts that stand for no value, in place of the usual ones
 */
public record ColumnRule(
    Expr.Name name,
    RuleSettings settings,
    Optional<Type> type,
    Optional<List<String>> missing,
    boolean required,
    boolean unique,
    List<Constraint> constraints)
    implements Rule {
  public static ColumnRule read(YamlNode.Entry entry, RuleInputs inputs) {
    YamlNode node = entry.value();
    node.allowKeys(
        "type",
        "required",
        "between",
        "in",
        "matches",
        "unique",
        "references",
        "missing",
        "severity",
        "tolerate",
        "where",
        "why");
    List<Constraint> constraints = new ArrayList<>();
    node.find("between").map(Constraint.Between::read).ifPresent(constraints::add);
    node.find("in").map(Constraint.OneOf::read).ifPresent(constraints::add);
    node.find("matches").map(Constraint.Matches::new).ifPresent(constraints::add);
    node.find("references")
        .map(other -> Constraint.References.read(other, entry.key(), inputs))
        .ifPresent(constraints::add);
    return new ColumnRule(
        new Expr.Name(entry.key(), new Spot(entry.keyNode().place())),
        RuleSettings.read(entry.key(), node, inputs),
        node.find("type").map(YamlNode::type),
        node.find("missing")
            .map(words -> words.oneOrMore().stream().map(word -> word.plain().toString()).toList()),
        node.find("required").map(YamlNode::bool).orElse(false),
        node.find("unique").map(YamlNode::bool).orElse(false),
        constraints);
  }

  /** The type in which the bounds are compared, for a column of text that has been given none. */
  Optional<Type> impliedType() {
    return type.isPresent()
        ? Optional.empty()
        : constraints.stream().flatMap(each -> each.impliedType().stream()).findFirst();
  }

  @Override
  public void requireSoundKeys(RuleScope scope) {
    if (unique) {
      Keys.requireApart(scope.key(List.of(name)));
    }
    for (Constraint constraint : constraints) {
      if (constraint instanceof Constraint.References to) {
        to.other().requireSoundKeys(scope, List.of(name), List.of(to.column()));
      }
    }
  }

  @Override
  public List<RuleTest> prepare(RuleScope scope) {
    CheckedTable.Cell cell = scope.table().cell(name);
    List<RuleTest> tests = new ArrayList<>();
    if (required) {
      tests.add(missing(settings, cell));
    }
    cell.unreadable()
        .ifPresent(
            text -> tests.add(unreadable(cell, Sql.expr("{0} IS NOT NULL", text)).showing(text)));
    Expr passedSoFar = cell.isSound();
    for (Constraint constraint : constraints) {
      Expr holds = constraint.holds(cell, scope);
      Expr fails = Sql.and(List.of(passedSoFar, Sql.expr("{0} IS NOT TRUE", holds)));
      tests.add(
          RowTest.ofColumn(settings, constraint.kind(), cell.name(), constraint.breach(cell), fails)
              .showing(EngineText.of(cell.value(), cell.type())));
      passedSoFar = Sql.and(List.of(passedSoFar, Sql.expr("{0} IS TRUE", holds)));
    }
    if (unique) {
      tests.addAll(new UniqueRule(settings, List.of(name), UniqueRule.Role.COLUMN).prepare(scope));
    }
    // A type that the column already has is a test that every row passes.
    if (tests.isEmpty() && type.isPresent()) {
      tests.add(unreadable(cell, Sql.FALSE));
    }
    return tests;
  }

  static RowTest missing(RuleSettings settings, CheckedTable.Cell cell) {
    return RowTest.ofColumn(settings, "missing", cell.name(), "is missing", cell.isMissing());
  }

  private RowTest unreadable(CheckedTable.Cell cell, Expr fails) {
    String predicate = "cannot be read as " + cell.type().kind();
    return RowTest.ofColumn(settings, "unreadable", cell.name(), predicate, fails);
  }
}
