package dev.assay.suggest.draft;

import static java.util.Objects.requireNonNull;

import dev.assay.profile.LoadedProfile;
import dev.assay.profile.Profile;
import dev.assay.profile.finding.Conditions;
import dev.assay.profile.finding.Finding;
import dev.assay.profile.finding.FindingKind;
import dev.assay.profile.finding.KeyCounts;
import dev.assay.source.SourceSpec;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.SqlException;
import dev.assay.sql.tree.Table;
import dev.assay.sql.type.Type;
import dev.assay.yaml.YamlText;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A first checks file. What the drafted recipe leaves open is a warning, so the recipe's output
 * passes and the rows in doubt still leave the undoubted total.
 */
public final class ChecksDraft {
  /** A longer condition is a list of today's values, and no rule that anyone would keep. */
  private static final int LONGEST_RULE = 300;

  private static final int MOST_CATEGORIES = 100;

  private final LoadedProfile study;
  private final Profile profile;
  private final DeclaredRules declared;
  private final List<DraftColumn> columns;

  private ChecksDraft(LoadedProfile study, Path file) {
    declared = new DeclaredRules(study.source().source().constraints(), file);
    this.study = study;
    profile = study.profile();
    columns =
        IntStream.range(0, study.facts().columns().size())
            .mapToObj(position -> new DraftColumn(study, position))
            .toList();
  }

  public static String of(LoadedProfile study, SourceSpec spec, Path file) {
    return YamlText.comment(
            "A draft, from what the table holds today. State the purpose, and remove what does not"
                + " matter to it.\nA warning is a question for the owner. Once it is settled, remove"
                + " the rule or its severity.")
        + new DraftSource(study, spec, file).withoutTypes()
        + YamlText.block(new ChecksDraft(study, file).body());
  }

  /** The rule that would catch a finding next time, as a checks file writes it. */
  public static Map<String, Object> ruleAgainst(Finding finding) {
    List<String> columns = finding.columns();
    String name = "no_" + finding.id().replaceAll("[^\\p{L}\\w]+", "_");
    return switch (finding.kind()) {
      case DOUBLED_GROUP, SILENT_GROUP ->
          rule("usual_volume", "volume", Map.of("by", columns.subList(0, columns.size() - 1)));
      case GAPS -> {
        List<String> by = List.copyOf(finding.details().get(0).get("group").fields().keySet());
        yield rule(name, "gaps", by.isEmpty() ? Map.of() : Map.of("by", by));
      }
      // Its condition reads text, which the rules of a typed column do not see.
      case UNREADABLE ->
          rule(name, "expect", Sql.text(Sql.expr("{0} IS NOT NULL", Sql.column(columns.get(0)))));
      case DUPLICATE_ROWS -> rule(name, "unique", "*");
      case CONFLICTING_KEY, REPEATED_ID -> rule(name, "unique", columns);
      case BROKEN_ORDER, PARTS_EXCEED_TOTAL, BROKEN_ARITHMETIC ->
          rule(name, "expect", Sql.text(Conditions.opposite(finding.where())));
      default -> rule(name, "expect", Sql.text(Sql.expr("{0} IS NOT TRUE", finding.where())));
    };
  }

  static Map<String, Object> rule(String name, String key, Object value) {
    Map<String, Object> rule = new LinkedHashMap<>(Map.of("name", name));
    rule.put(key, value);
    return rule;
  }

  private Map<String, Object> body() {
    Map<String, Object> body = new LinkedHashMap<>(Map.of("purpose", "any use"));
    DraftMeasure.of(
            profile,
            columns.stream().filter(DraftColumn::isSummable).map(DraftColumn::name).toList())
        .map(measure -> rule(measure.name(), "sum", Sql.text(measure.sum())))
        .ifPresent(measure -> body.put("measure", new YamlText.Inline(measure)));
    List<String> key = profile.key().map(KeyCounts::columns).orElse(List.of());
    if (!declared.constraints().key().isEmpty()) {
      body.put("key", declared.constraints().key());
    } else if (isKeySettled()) {
      body.put("key", key);
    }
    Map<String, Object> entries = new LinkedHashMap<>();
    for (DraftColumn column : columns) {
      Map<String, Object> entry =
          column.written(!isKeySettled() && key.equals(List.of(column.name())));
      entry.putAll(declared.ofColumn(column.name()));
      if (!entry.isEmpty()) {
        entries.put(column.name(), new YamlText.Inline(entry));
      }
    }
    if (!entries.isEmpty()) {
      body.put("columns", entries);
    }
    List<YamlText.Inline> rules =
        Stream.concat(
                declared.ofTable(),
                profile.findings().stream().filter(this::needsRule).map(this::drafted))
            .distinct()
            .map(YamlText.Inline::new)
            .toList();
    if (!rules.isEmpty()) {
      body.put("rules", rules);
    } else if (entries.isEmpty() && !isKeySettled()) {
      body.put("rules", List.of(new YamlText.Inline(rule("has_rows", "table", "COUNT(*) > 0"))));
    }
    return body;
  }

  /** Whether the key holds once the drafted recipe has run. */
  private boolean isKeySettled() {
    return profile
        .key()
        .filter(key -> key.conflictingKeys() == 0 && key.nullKeys() == 0)
        .filter(key -> key.exactCopies() == 0 || FindingProposals.copiesShareAnId(profile))
        .isPresent();
  }

  private boolean needsRule(Finding finding) {
    if (!finding.canBeARule()) {
      return false;
    }
    return switch (finding.kind()) {
      case DUPLICATE_ROWS -> !isKeySettled();
      case CONFLICTING_KEY -> finding.columns().size() > 1;
      case DOUBLED_GROUP, SILENT_GROUP, GAPS -> true;
      default ->
          !isCaughtByColumn(finding)
              && isWorthARule(finding)
              && suits(finding, DraftColumn::checkedType)
              && suits(finding, DraftColumn::cleanedType);
    };
  }

  private boolean isCaughtByColumn(Finding finding) {
    return columns.stream()
        .anyMatch(column -> column.name().equals(finding.column()) && column.catches(finding));
  }

  /** A rule takes its rows out of the undoubted total, which the spelling of a name must not do. */
  private boolean isWorthARule(Finding finding) {
    boolean ofNames =
        DraftColumn.SPELLINGS.contains(finding.kind())
            && profile.column(requireNonNull(finding.column())).distinct() > MOST_CATEGORIES;
    return !ofNames
        && finding.rows() * 2 <= profile.rows()
        && Sql.text(finding.where()).length() <= LONGEST_RULE;
  }

  private Map<String, Object> drafted(Finding finding) {
    Map<String, Object> rule = ruleAgainst(finding);
    if (finding.kind() != FindingKind.DUPLICATE_ROWS
        || !FindingProposals.copiesShareAnId(profile)) {
      rule.put("severity", "warning");
    }
    return rule;
  }

  /** A condition on a column's text says nothing once the column is a number or a date. */
  private boolean suits(Finding finding, Function<DraftColumn, Type> typeOf) {
    List<Expr> retyped =
        columns.stream()
            .filter(column -> finding.columns().contains(column.name()))
            .map(column -> Sql.as(Sql.nullOf(typeOf.apply(column)), column.name()))
            .toList();
    Table table = Sql.view("retyped", Sql.query("SELECT {0} FROM {1}", retyped, study.table()));
    try {
      Sql.schemaOf(
          Conditions.over(table, Sql.query("SELECT {0} FROM source AS $rows", finding.where())));
      return true;
    } catch (SqlException e) {
      return false;
    }
  }
}
