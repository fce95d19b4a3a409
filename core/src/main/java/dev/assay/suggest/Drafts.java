package dev.assay.suggest;

import static java.util.Objects.requireNonNull;

import dev.assay.profile.ColumnProfile;
import dev.assay.profile.Counted;
import dev.assay.profile.Profile;
import dev.assay.profile.Profiler;
import dev.assay.profile.finding.ColumnFacts;
import dev.assay.profile.finding.Conditions;
import dev.assay.profile.finding.Finding;
import dev.assay.profile.finding.FindingKind;
import dev.assay.profile.finding.text.ColumnNames;
import dev.assay.profile.finding.text.Shapes;
import dev.assay.profile.finding.text.SpellingGroups;
import dev.assay.source.Locations;
import dev.assay.source.SourceSpec;
import dev.assay.source.type.ColumnTyping;
import dev.assay.spelling.Cells;
import dev.assay.spelling.Spelling;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.type.Type;
import dev.assay.sql.type.Type.Kind;
import dev.assay.yaml.YamlText;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Writes a first recipe and a first checks file, which run as they are. */
public final class Drafts {
  private static final int MOST_LISTED = 12;
  private final Profiler.Study study;
  private final SourceSpec spec;

  public Drafts(Profiler.Study study, SourceSpec spec) {
    this.study = study;
    this.spec = spec;
  }

  /** A source's location as a file in this folder would name it. */
  public static String locationFrom(Path file, SourceSpec spec) {
    if (!Locations.namesFiles(spec) || spec.location().equals("-")) {
      return spec.location();
    }
    Path source = spec.base().resolve(spec.location()).toAbsolutePath().normalize();
    return requireNonNull(file.toAbsolutePath().normalize().getParent())
        .relativize(source)
        .toString()
        .replace(source.getFileSystem().getSeparator(), "/")
        .replaceFirst("^$", ".");
  }

  String recipe(Path file, List<Suggestion> suggestions) {
    StringBuilder text =
        new StringBuilder(
                YamlText.comment(
                    "A draft. A step that needs the owner's judgement is commented out, under the question to ask."))
            .append(head(file, true))
            .append("steps:\n");

    for (Suggestion suggestion :
        suggestions.stream()
            .sorted(
                Comparator.comparingInt(
                    each ->
                        each.proposal().question().isPresent()
                                && each.proposal().step().containsKey("map")
                            ? Proposal.Rank.SPELLING.turn
                            : each.proposal().rank().turn))
            .toList()) {
      Proposal proposal = suggestion.proposal();
      Map<String, Object> step = new LinkedHashMap<>(proposal.step());
      step.put("why", proposal.title() + ".");
      String block =
          YamlText.block(Stream.concat(proposal.guard().stream(), Stream.of(step)).toList());

      text.append(
          proposal
              .question()
              .map(
                  question ->
                      YamlText.comment("Ask: " + question + " (" + suggestion.effect() + ")")
                          + YamlText.comment(block.stripTrailing()))
              .orElse(YamlText.comment(suggestion.effect()) + block)
              .indent(2));
    }
    String name = String.valueOf(file.getFileName()).replaceFirst("(\\.recipe)?\\.ya?ml$", "");
    return text
        + YamlText.block(
            Map.of("rejects", new YamlText.Inline(Map.of("path", "out/" + name + ".rejects.csv"))))
        + YamlText.block(
            Map.of("destination", new YamlText.Inline(Map.of("path", "out/" + name + ".parquet"))));
  }

  public String checks(Path file) {
    Profile profile = study.profile();
    Map<String, Object> body = new LinkedHashMap<>();
    body.put("purpose", "any use");
    profile.columns().stream()
        .filter(
            column ->
                ColumnNames.isMoney(column.name())
                    && typeOf(column).isNumber()
                    && !has(FindingKind.MIXED_UNITS, column))
        .findFirst()
        .ifPresent(
            money ->
                body.put(
                    "measure",
                    inline("name", money.name(), "sum", Sql.text(Sql.column(money.name())))));
    profile.key().ifPresent(key -> body.put("key", key.columns()));
    Map<String, Object> columns = new LinkedHashMap<>();
    profile.columns().stream()
        .filter(column -> column.type().isOrderable() && column.distinct() > 0)
        .forEach(column -> columns.put(column.name(), new YamlText.Inline(rules(column))));
    body.put("columns", columns);
    List<Object> rules = new ArrayList<>();
    if (profile.key().isEmpty()) {
      rules.add(inline("name", "no_copies", "unique", "*"));
    }
    profile.findings().stream()
        .flatMap(finding -> rule(finding).stream())
        .distinct()
        .forEach(rule -> rules.add(new YamlText.Inline(rule)));
    if (!rules.isEmpty()) {
      body.put("rules", rules);
    }
    return YamlText.comment(
            "A draft, from what the table holds today. State the purpose, and remove what does not matter to it.")
        + head(file, false)
        + YamlText.block(body);
  }

  /** The rule that would catch a finding next time. */
  public static Optional<Map<String, Object>> rule(Finding finding) {
    Map<String, Object> rule = new LinkedHashMap<>();
    boolean ofVolume =
        finding.kind() == FindingKind.DOUBLED_GROUP || finding.kind() == FindingKind.SILENT_GROUP;
    List<String> columns = finding.columns();
    rule.put("name", ofVolume ? "usual_volume" : ruleName(finding));
    if (ofVolume) {
      rule.put("volume", Map.of("by", columns.subList(0, columns.size() - 1)));
    } else if (finding.kind() == FindingKind.GAPS) {
      rule.put("gaps", Map.of());
    } else if (Set.of(
            FindingKind.BROKEN_ORDER, FindingKind.PARTS_EXCEED_TOTAL, FindingKind.BROKEN_ARITHMETIC)
        .contains(finding.kind())) {
      rule.put("expect", Sql.text(Conditions.opposite(finding.where())));
    }
    return rule.size() == 1 ? Optional.empty() : Optional.of(rule);
  }

  /** A rule for any finding: the usual one, or else that no row is like the finding's. */
  public static Map<String, Object> ruleAgainst(Finding finding) {
    return rule(finding)
        .orElseGet(
            () -> {
              Map<String, Object> rule = new LinkedHashMap<>(Map.of("name", ruleName(finding)));
              if (finding.kind() == FindingKind.DUPLICATE_ROWS) {
                rule.put("unique", "*");
              } else if (finding.kind() == FindingKind.CONFLICTING_KEY
                  || finding.kind() == FindingKind.REPEATED_ID) {
                rule.put("unique", finding.columns());
              } else {
                rule.put("expect", Sql.text(Sql.expr("{0} IS NOT TRUE", finding.where())));
              }
              return rule;
            });
  }

  private static String ruleName(Finding finding) {
    return "no_" + finding.id().replaceAll("[^\\p{L}\\w]+", "_");
  }

  private Map<String, Object> rules(ColumnProfile column) {
    Map<String, Object> rules = new LinkedHashMap<>(Map.of("type", typeOf(column).toString()));
    long rows = study.profile().rows();
    if (column.missing() * 50 <= rows) {
      rules.put("required", true);
    }
    Set<String> odd =
        study.profile().findings().stream()
            .filter(finding -> column.name().equals(finding.column()))
            .flatMap(
                finding ->
                    finding.proposals().keySet().stream()
                        .filter(value -> isSurelyWrong(value, finding, column)))
            .collect(Collectors.toSet());
    if (!typeOf(column).is(Kind.STRING) || column.personal()) {
      if (typeOf(column).isNumber()
          && column.min().filter(min -> !min.startsWith("-")).isPresent()) {
        rules.put("between", List.of(0, Optional.empty()));
      }
      return rules;
    }
    if (column.distinct() <= Math.min(MOST_LISTED, column.top().size())
        && column.distinct() * 20 <= rows) {
      rules.put(
          "in",
          column.top().stream()
              .map(Counted::value)
              .filter(value -> !odd.contains(value))
              .sorted()
              .toList());
    } else {
      column.patterns().stream()
          .findFirst()
          .filter(
              pattern ->
                  pattern.value().contains("9")
                      && pattern.count() * 100 >= 99 * (rows - column.missing()))
          .ifPresent(
              pattern ->
                  rules.put(
                      "matches",
                      Shapes.exactPattern(Shapes.exact(pattern.value()))
                          .replaceAll("^\\^|\\$$", "")));
    }
    return rules;
  }

  /** A value that may be real stays allowed: a draft should not fail sound rows. */
  private static boolean isSurelyWrong(String value, Finding finding, ColumnProfile column) {
    return finding.kind() == FindingKind.TYPOS
        ? column.top().contains(new Counted(value, 1))
        : finding.kind() != FindingKind.UNIT_IN_VALUE
            && !SpellingGroups.onlySoundAlike(value, finding.proposals().getOrDefault(value, ""));
  }

  private boolean has(FindingKind kind, ColumnProfile column) {
    return study.profile().findings().stream()
        .anyMatch(finding -> finding.kind() == kind && column.name().equals(finding.column()));
  }

  /** The type of nearly all of a column's cells. */
  private Type typeOf(ColumnProfile column) {
    return column.type().is(Kind.STRING) && column.summary().isPresent()
        ? study
            .source()
            .proposal(column.name())
            .mainSpelling()
            .map(Spelling::type)
            .orElse(Type.STRING)
        : column.type();
  }

  /** The source, with what was inferred today pinned, so that tomorrow's file reads the same. */
  private String head(Path file, boolean withTypes) {
    Map<String, Object> source = new LinkedHashMap<>(Map.of("path", locationFrom(file, spec)));
    source.putAll(spec.options().written());
    Map<String, String> types = new LinkedHashMap<>();
    Set<String> missing = new TreeSet<>();
    Set<String> values = new HashSet<>();
    for (ColumnFacts column : study.evidence().columns()) {
      ColumnTyping typing = column.typing();
      if (typing == null || !study.source().source().isText(column.name())) {
        continue;
      }
      types.put(column.name(), column.type().toString());
      typing
          .dateOrder()
          .ifPresent(order -> source.putIfAbsent("date-order", Schema.key(order.name())));
      typing
          .decimalMark()
          .filter(mark -> mark == ',')
          .ifPresent(mark -> source.putIfAbsent("decimal", ","));
      column
          .counts()
          .keySet()
          .forEach(text -> (typing.isMissing(text) ? missing : values).add(Cells.trim(text)));
    }
    // One list serves every column, so it cannot hold a word that is a value in one of them.
    if (Collections.disjoint(missing, values)
        && missing.stream().anyMatch(text -> !text.isEmpty())) {
      source.putIfAbsent("missing", missing.stream().filter(text -> !text.isEmpty()).toList());
    }
    if (withTypes && !types.isEmpty()) {
      source.put("types", types);
    }
    return "assay: 1\n"
        + YamlText.block(
            Map.of("source", source.size() == 1 ? requireNonNull(source.get("path")) : source));
  }

  private static Object inline(String firstKey, Object first, String secondKey, Object second) {
    Map<String, Object> map = new LinkedHashMap<>();
    map.put(firstKey, first);
    map.put(secondKey, second);
    return new YamlText.Inline(map);
  }
}
