package dev.assay.suggest.draft;

import dev.assay.profile.ColumnProfile;
import dev.assay.profile.LoadedProfile;
import dev.assay.profile.finding.Finding;
import dev.assay.profile.finding.FindingKind;
import dev.assay.profile.finding.text.ColumnNames;
import dev.assay.profile.finding.text.Shapes;
import dev.assay.profile.finding.text.ValueCounts;
import dev.assay.profile.measure.Counted;
import dev.assay.profile.measure.Summary;
import dev.assay.spelling.Cells;
import dev.assay.spelling.Quantity;
import dev.assay.spelling.Spelling;
import dev.assay.sql.type.Type;
import dev.assay.sql.type.Type.Kind;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** What a drafted checks file asks of one column, both in the source and in the recipe's output. */
final class DraftColumn {
  private static final int MOST_LISTED = 12;
  private static final int FEWEST_ROWS = 30;

  /** A value this rare shows that tomorrow's rows may well bring another. */
  private static final int FEWEST_OF_A_VALUE = 3;

  static final Set<FindingKind> SPELLINGS =
      Set.of(FindingKind.CASE_VARIANTS, FindingKind.SPELLING_VARIANTS, FindingKind.TYPOS);

  private static final Set<String> COUNTS =
      Set.of("quantity", "qty", "count", "age", "distance", "weight", "duration");

  private final ColumnProfile profile;
  private final TextColumn text;
  private final long rows;
  private final List<Finding> findings;
  private final Optional<Conversion> conversion;
  private final Optional<Type> declared;

  DraftColumn(LoadedProfile study, int position) {
    text = TextColumn.of(study.facts(), position);
    profile = study.profile().column(text.name());
    rows = study.profile().rows();
    findings =
        study.profile().findings().stream()
            .filter(finding -> text.name().equals(finding.column()))
            .filter(finding -> finding.severity() != Finding.Severity.NOTE)
            .toList();
    conversion =
        profile.type().is(Kind.STRING) && !text.values().isEmpty()
            ? Conversion.of(text)
            : Optional.empty();
    declared =
        conversion.isEmpty()
            ? Optional.of(profile.type())
            : conversion.map(Conversion::type).filter(type -> isReadAs(study, type));
  }

  /** Whether a check can read the text as the recipe does. It cannot strip a unit, for one. */
  private boolean isReadAs(LoadedProfile study, Type type) {
    return study
        .source()
        .proposal(name())
        .mainSpelling()
        .map(Spelling::type)
        .filter(read -> read.kind() == type.kind() || (read.isNumber() && type.isNumber()))
        .isPresent();
  }

  String name() {
    return text.name();
  }

  /** The type that the rules see in the source. */
  Type checkedType() {
    return declared.orElse(profile.type());
  }

  /** The type that the drafted recipe gives it. */
  Type cleanedType() {
    return conversion.map(Conversion::type).orElse(profile.type());
  }

  boolean isSummable() {
    return checkedType().isNumber() && !has(FindingKind.MIXED_UNITS);
  }

  /** The column's entry; empty when there is nothing to ask of it. */
  Map<String, Object> written(boolean isDisputedKey) {
    Map<String, Object> entry = new LinkedHashMap<>();
    if (!profile.type().isOrderable() || profile.distinct() == 0) {
      return entry;
    }
    // Text that looks like numbers on another day must stay text.
    declared
        .filter(type -> !type.is(Kind.STRING) || text.values().areQuantities())
        .ifPresent(type -> entry.put("type", type.toString()));
    if (isRequired()) {
      entry.put("required", true);
    }
    if (isDisputedKey) {
      entry.put("unique", true);
    }
    if (least().isPresent() || greatest().isPresent()) {
      entry.put("between", List.of(bound(least()), bound(greatest())));
    }
    Optional<List<String>> allowed = allowedValues();
    allowed.ifPresent(values -> entry.put("in", values));
    pattern().filter(any -> allowed.isEmpty()).ifPresent(regex -> entry.put("matches", regex));
    if (!entry.isEmpty() && (isDisputedKey || failsToday())) {
      entry.put("severity", "warning");
    }
    return entry;
  }

  /** Whether the column's entry already fails the rows of this finding. */
  boolean catches(Finding finding) {
    return switch (finding.kind()) {
      case MISSING, MISSING_KEY -> isRequired();
      case LIKELY_SLIP -> !slipBounds(1).isEmpty() || !slipBounds(-1).isEmpty();
      case RARE_NEGATIVES -> least().isPresent();
      case MIXED_KINDS, NUMBER_FORMAT -> conversion.isPresent() && declared.isPresent();
      case CASE_VARIANTS, SPELLING_VARIANTS, TYPOS, SPACE_VARIANTS -> allowedValues().isPresent();
      default -> false;
    };
  }

  private static Object bound(Optional<BigDecimal> bound) {
    return bound.isPresent() ? bound.get() : bound;
  }

  private boolean failsToday() {
    boolean mayNotRead =
        conversion.isPresent()
            && declared.isPresent()
            && (profile.kinds().size() > 1 || conversion.get().proposal().question().isPresent());
    return mayNotRead
        || findings.stream().anyMatch(this::catches)
        || (isRequired() && profile.missing() > 0);
  }

  private boolean has(FindingKind kind) {
    return findings.stream().anyMatch(finding -> finding.kind() == kind);
  }

  /** A few missing amounts are a hole in the total, though other missing values are ordinary. */
  private boolean isRequired() {
    return profile.missing() == 0
        || (ColumnNames.isMoney(name()) && profile.missing() * 20 <= rows)
        || has(FindingKind.MISSING)
        || has(FindingKind.MISSING_KEY);
  }

  private Optional<BigDecimal> least() {
    boolean neverNegative =
        rows >= FEWEST_ROWS
            && (ColumnNames.isMoney(name()) || ColumnNames.mentions(name(), COUNTS))
            && !ColumnNames.mentions(name(), Set.of("balance", "net", "change"))
            && profile
                .summary()
                .flatMap(Summary::totals)
                .filter(all -> all.negatives() == 0)
                .isPresent();
    return slipBounds(-1).stream()
        .max(Comparator.naturalOrder())
        .or(
            () ->
                Optional.of(BigDecimal.ZERO)
                    .filter(zero -> neverNegative || has(FindingKind.RARE_NEGATIVES)))
        .filter(any -> checkedType().isNumber());
  }

  private Optional<BigDecimal> greatest() {
    return slipBounds(1).stream().min(Comparator.naturalOrder());
  }

  /** For each slip that made a number larger (1) or smaller (-1), a bound that shuts it out. */
  private List<BigDecimal> slipBounds(int direction) {
    List<BigDecimal> bounds = new ArrayList<>();
    for (Finding finding : findings) {
      if (finding.kind() != FindingKind.LIKELY_SLIP || !checkedType().isNumber()) {
        continue;
      }
      finding
          .proposals()
          .forEach(
              (odd, meant) -> {
                BigDecimal slip = number(odd);
                if (slip.signum() > 0 && slip.compareTo(number(meant)) == direction) {
                  // A slip lies at least three times beyond the usual values.
                  BigDecimal bound = slip.multiply(new BigDecimal(direction > 0 ? "0.5" : "2"));
                  RoundingMode outwards = direction > 0 ? RoundingMode.UP : RoundingMode.DOWN;
                  bounds.add(bound.round(new MathContext(2, outwards)).stripTrailingZeros());
                }
              });
    }
    return bounds.stream()
        .filter(bound -> !checkedType().is(Kind.INT64) || bound.scale() <= 0)
        .toList();
  }

  private static BigDecimal number(String written) {
    return Quantity.read(written).map(Quantity::number).orElse(BigDecimal.ZERO);
  }

  private boolean isPlainText() {
    return cleanedType().is(Kind.STRING) && !profile.personal() && rows >= FEWEST_ROWS;
  }

  /** The values of a short, closed list, less those that the profile takes for other spellings. */
  private Optional<List<String>> allowedValues() {
    Set<String> odd =
        findings.stream()
            .filter(finding -> SPELLINGS.contains(finding.kind()))
            .flatMap(finding -> FindingProposals.merges(finding).values().stream())
            .flatMap(List::stream)
            .map(Cells::trim)
            .collect(Collectors.toSet());
    ValueCounts sound = text.values().without(odd);
    boolean closed =
        isPlainText()
            && text.complete()
            && sound.size() >= 2
            && sound.size() <= MOST_LISTED
            && sound.size() * 10L <= sound.total()
            && sound.values().stream()
                .allMatch(
                    value ->
                        sound.count(value) >= FEWEST_OF_A_VALUE && !value.matches(".*\\d{4}.*"));
    return closed ? Optional.of(sound.values().stream().sorted().toList()) : Optional.empty();
  }

  /** The shape of a code, where every value has it. */
  private Optional<String> pattern() {
    return profile.patterns().stream()
        .filter(shape -> isPlainText() && shape.count() == rows - profile.missing())
        .map(Counted::value)
        .filter(shape -> shape.contains("9") && shape.equals(Cells.trim(shape)))
        .findFirst()
        .map(shape -> Shapes.exactPattern(Shapes.exact(shape)).replaceAll("^\\^|\\$$", ""));
  }
}
