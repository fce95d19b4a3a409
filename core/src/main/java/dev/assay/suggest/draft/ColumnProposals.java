package dev.assay.suggest.draft;

import dev.assay.profile.finding.ColumnFacts;
import dev.assay.profile.finding.TableFacts;
import dev.assay.profile.finding.text.ColumnNames;
import dev.assay.profile.finding.text.JsonFields;
import dev.assay.profile.finding.text.Packing;
import dev.assay.profile.finding.text.SpellingGroups;
import dev.assay.profile.finding.text.ValueCounts;
import dev.assay.report.Figures;
import dev.assay.spelling.Cells;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.type.Type.Kind;
import dev.assay.suggest.step.Proposal;
import dev.assay.suggest.step.Proposal.Purpose;
import dev.assay.suggest.step.ProposedStep;
import dev.assay.suggest.step.ProposedStep.Assign;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The steps that one column's own values suggest: tidying, parsing, extracting and filling. */
public final class ColumnProposals {
  private static final int MOST_FIELDS = 8;

  private final ColumnFacts facts;
  private final TextColumn column;
  private final String name;
  private final Schema schema;
  private final boolean isUntidy;

  private ColumnProposals(TableFacts table, int position) {
    facts = table.columns().get(position);
    column = TextColumn.of(table, position);
    name = facts.name();
    schema = table.schema();
    isUntidy =
        !column.nullTexts().isEmpty()
            || facts.written().values().stream().anyMatch(cell -> !cell.equals(Cells.trim(cell)));
  }

  public static List<Proposal> of(TableFacts table, int position) {
    ColumnProposals own = new ColumnProposals(table, position);
    if (own.column.values().isEmpty()) {
      return List.of();
    }
    List<Proposal> proposals = new ArrayList<>();
    if (own.facts.type().is(Kind.STRING)) {
      proposals.addAll(own.ofText());
    }
    if (own.facts.missing() > 0 && own.facts.type().isOrderable()) {
      proposals.addAll(own.ofMissing());
    }
    return proposals;
  }

  private List<Proposal> ofText() {
    List<Proposal> proposals = new ArrayList<>(isUntidy ? List.of(tidy()) : List.of());
    Conversion.of(column)
        .ifPresentOrElse(
            conversion -> proposals.add(conversion.proposal()),
            () ->
                proposals.addAll(
                    column.values().mostly(value -> value.startsWith("{"))
                        ? jsonFields()
                        : parts()));
    return proposals;
  }

  private Proposal tidy() {
    String title =
        column.nullTexts().isEmpty()
            ? "Trim the spaces in " + name
            : "Trim "
                + name
                + ", and turn "
                + Figures.list(
                    column.nullTexts().stream().map(text -> "'" + text + "'").toList(), 3)
                + " into NULL";
    return Proposal.of(name, title, new Assign(name, column.tidied()), Purpose.TIDY);
  }

  private List<Proposal> jsonFields() {
    return JsonFields.of(column.values()).keySet().stream()
        .limit(MOST_FIELDS)
        .map(
            path -> {
              String target =
                  schema.unused(
                      path.substring(2).replace("\"", "").replaceAll("[^\\p{L}\\w]+", "_"));
              return Proposal.of(
                  name,
                  "Take " + target + " out of the JSON in " + name,
                  new Assign(target, Sql.expr("JSON_VALUE({0}, {1})", column.cell(), path)),
                  Purpose.EXTRACT);
            })
        .toList();
  }

  private List<Proposal> parts() {
    Packing packing = Packing.of(column.values()).orElse(null);
    if (packing == null || ColumnNames.mentions(name, Set.of("date", "month"))) {
      return List.of();
    }
    List<Proposal> proposals = new ArrayList<>();
    Map<String, Expr> parts = new LinkedHashMap<>();
    for (int i = 0; i < packing.parts().size(); i++) {
      String target = schema.unused(name + "_" + (i + 1));
      parts.put(target, packing.part(column.cell(), i));
      mergedPart(packing, i, target).ifPresent(proposals::add);
    }
    String title = "Split " + name + " at '" + packing.delimiter() + "'";
    proposals.add(Proposal.of(name, title, new Assign(parts), Purpose.EXTRACT));
    return proposals;
  }

  private Optional<Proposal> mergedPart(Packing packing, int index, String target) {
    ValueCounts values = packing.parts().get(index);
    List<List<String>> groups =
        values.size() * 5L <= values.total() ? SpellingGroups.clusters(values) : List.of();
    if (groups.isEmpty()) {
      return Optional.empty();
    }
    Expr part = packing.part(column.cell(), index);
    List<Expr> cases =
        groups.stream()
            .flatMap(
                group ->
                    Stream.of(Sql.expr("{0} IN ({1})", part, group), Sql.literal(group.get(0))))
            .toList();
    return Optional.of(
        Proposal.of(
                name,
                "Take part " + (index + 1) + " of " + name + ", with its spellings merged",
                new Assign(target, Sql.caseWhen(cases, part)),
                Purpose.MERGE)
            .asking(FindingProposals.isSame(groups.get(0).get(1), groups.get(0).get(0))));
  }

  private List<Proposal> ofMissing() {
    boolean isText = facts.type().is(Kind.STRING);
    Expr value = isText ? column.tidied() : column.cell();
    Proposal filter =
        Proposal.of(
            name,
            "Keep only the rows that have " + name,
            new ProposedStep.Filter(Sql.expr("{0} IS NOT NULL", value)),
            Purpose.OPTIONAL);
    boolean fillsWithZero = facts.type().isNumber() && !ColumnNames.isIdentifier(name);
    if (!fillsWithZero && (!isText || column.values().areQuantities())) {
      return List.of(filter);
    }
    Object filler = fillsWithZero ? (Object) 0L : "n/a";
    return List.of(
        filter,
        Proposal.of(
            name,
            "Fill the missing " + name + " with " + filler,
            new Assign(name, Sql.expr("IFNULL({0}, {1})", value, filler)),
            Purpose.OPTIONAL));
  }
}
