package dev.assay.suggest.draft;

import static java.util.Objects.requireNonNullElse;

import dev.assay.profile.ColumnProfile;
import dev.assay.profile.Profile;
import dev.assay.profile.finding.Finding;
import dev.assay.profile.finding.FindingKind;
import dev.assay.profile.finding.text.ColumnNames;
import dev.assay.report.Figures;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.type.Type;
import dev.assay.sql.type.Type.Kind;
import dev.assay.suggest.step.Proposal;
import dev.assay.suggest.step.Proposal.Purpose;
import dev.assay.suggest.step.ProposedStep;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * The step that answers a finding. One that removes rows or merges values comes with a question,
 * unless the table proves it.
 */
public final class FindingProposals {
  /** Longer values are lists or prose, which nobody can judge at a glance. */
  private static final int LONGEST_MERGED = 60;

  private static final Set<String> ID_WORDS =
      Set.of("id", "uuid", "guid", "key", "ref", "no", "nr", "number");

  private final Finding finding;
  private final Profile profile;
  private final String name;
  private final String examples;

  private FindingProposals(Finding finding, Profile profile) {
    this.finding = finding;
    this.profile = profile;
    name = requireNonNullElse(finding.column(), "");
    examples =
        Figures.list(finding.examples().stream().map(FindingProposals::quoted).limit(2).toList());
  }

  public static Optional<Proposal> of(Finding finding, Profile profile) {
    FindingProposals own = new FindingProposals(finding, profile);
    String name = own.name;
    return switch (finding.kind()) {
      case DUPLICATE_ROWS -> Optional.of(own.copies());
      case CONFLICTING_KEY -> Optional.of(own.conflicts());
      case CASE_VARIANTS -> own.respell("Write each value of " + name + " in one case");
      case SPELLING_VARIANTS -> own.respell("Merge the spellings of " + name);
      case GARBLED_TEXT -> own.merge("Repair the damaged characters in " + name);
      case TYPOS -> own.respell("Correct the likely typos in " + name);
      case LIKELY_SLIP -> own.merge("Correct the likely slips in " + name);
      case PLACEHOLDER -> Optional.of(own.placeholder());
      case OUTLIERS, STRAY_DATES ->
          Optional.of(
              own.reject(name + " lies far from the rest")
                  .asking("Can " + name + " really be " + own.examples + "?"));
      case TOTALS_AMONG_ROWS ->
          Optional.of(
              own.reject(name + " marks a total")
                  .asking(
                      "Do you need the parts? If you need only the totals, keep just these rows."));
      case RARE_NEGATIVES ->
          Optional.of(
              own.reject(name + " is negative")
                  .asking("Can " + name + " be negative? If so, these rows must stay."));
      case BROKEN_ORDER, PARTS_EXCEED_TOTAL, BROKEN_ARITHMETIC ->
          Optional.of(
              own.reject(Figures.list(finding.columns()) + " disagree")
                  .asking(
                      "Which of " + Figures.list(finding.columns()) + " is wrong in these rows?"));
      case LOST_ZEROS -> own.zeros();
      case WHOLE_FLOATS -> own.wholeIds();
      default -> Optional.empty();
    };
  }

  /** Rows that are equal in an id which tells all other rows apart cannot be two things. */
  static boolean copiesShareAnId(Profile profile) {
    return profile
        .key()
        .filter(key -> key.columns().size() == 1 && key.nullKeys() <= 1)
        .map(key -> key.columns().get(0))
        .filter(
            column -> ColumnNames.isIdentifier(column) && ColumnNames.mentions(column, ID_WORDS))
        .isPresent();
  }

  static String quoted(String value) {
    return "'"
        + (value.length() > LONGEST_MERGED ? value.substring(0, LONGEST_MERGED) + "…" : value)
        + "'";
  }

  static String isSame(String odd, String meant) {
    return "Does " + quoted(odd) + " mean " + quoted(meant) + "?";
  }

  private Proposal copies() {
    Proposal drop = Proposal.ofTable(new ProposedStep.Dedupe(List.of(), false), Purpose.COPIES);
    return copiesShareAnId(profile)
        ? drop
        : drop.asking("Are equal rows one thing recorded twice? No id tells.");
  }

  private Proposal conflicts() {
    return Proposal.of(
            name,
            "Keep the first row of each " + Figures.list(finding.columns()),
            new ProposedStep.Dedupe(finding.columns(), false),
            Purpose.DOUBT)
        .asking("Different rows share " + examples + ". Which is real, or are both?");
  }

  private Proposal placeholder() {
    return Proposal.of(
            name,
            "Turn the placeholder " + examples + " in " + name + " into NULL",
            new ProposedStep.Assign(
                name, Sql.expr("IF({0}, NULL, {1})", finding.where(), Sql.column(name))),
            Purpose.DOUBT)
        .asking("Should " + examples + " in " + name + " count as missing?");
  }

  /** Rejected rows are kept aside with their reason, where filtered ones are only counted. */
  private Proposal reject(String reason) {
    return Proposal.of(
        name,
        "Reject the rows where " + reason,
        new ProposedStep.Validate(Sql.expr("{0} IS NOT TRUE", finding.where()), reason),
        Purpose.DOUBT);
  }

  private Optional<Proposal> zeros() {
    Expr cell = Sql.column(name);
    Expr digits =
        profile.column(name).type().is(Kind.STRING)
            ? cell
            : Sql.expr("CAST(CAST({0} AS INT64) AS STRING)", cell);
    return finding.proposals().entrySet().stream()
        .findFirst()
        .map(
            first -> {
              Expr padded =
                  Sql.expr(
                      "IF({0}, LPAD({1}, {2}, '0'), {1})",
                      finding.where(), digits, first.getValue().length());
              return Proposal.of(
                      name,
                      "Give " + name + " its leading zeros back",
                      new ProposedStep.Assign(name, padded),
                      Purpose.DOUBT)
                  .asking(isSame(first.getKey(), first.getValue()));
            });
  }

  /** Today's prices may all be whole, but tomorrow's need not be. */
  private Optional<Proposal> wholeIds() {
    ProposedStep.CastTarget whole =
        new ProposedStep.CastTarget(Type.INT64, List.of(), Optional.empty(), List.of());
    return Optional.of(
            Proposal.of(
                name,
                "Make " + name + " whole numbers",
                new ProposedStep.Cast(name, whole),
                Purpose.PARSE))
        .filter(any -> ColumnNames.isIdentifier(name))
        .filter(
            any ->
                profile.findings().stream()
                    .noneMatch(
                        other ->
                            other.kind() == FindingKind.LOST_ZEROS && name.equals(other.column())));
  }

  /** For each value to keep, the others that a finding takes to mean it. */
  static Map<String, List<String>> merges(Finding finding) {
    Map<String, List<String>> groups = new LinkedHashMap<>();
    finding
        .proposals()
        .forEach(
            (odd, meant) -> {
              if (odd.length() <= LONGEST_MERGED) {
                groups.computeIfAbsent(meant, key -> new ArrayList<>(List.of(key))).add(odd);
              }
            });
    Map<String, List<String>> values = new LinkedHashMap<>();
    for (List<String> group : groups.values()) {
      String kept = finding.kind() == FindingKind.SPELLING_VARIANTS ? fullest(group) : group.get(0);
      values.put(kept, group.stream().filter(value -> !value.equals(kept)).toList());
    }
    return values;
  }

  /** Among titles or names, two that are nearly the same are most often two. */
  private Optional<Proposal> respell(String title) {
    ColumnProfile column = profile.column(name);
    boolean ofNames =
        column.distinct() > 100 && column.distinct() * 2 > profile.rows() - column.missing();
    return ofNames ? Optional.empty() : merge(title);
  }

  private Optional<Proposal> merge(String title) {
    Map<String, List<String>> values = merges(finding);
    return values.entrySet().stream()
        .findFirst()
        .map(
            first ->
                Proposal.of(
                        name,
                        title,
                        new ProposedStep.Merge(name, values),
                        finding.kind() == FindingKind.LIKELY_SLIP ? Purpose.DOUBT : Purpose.MERGE)
                    .asking(
                        isSame(first.getValue().get(0), first.getKey())
                            + (values.size() > 1 ? " And so for the others?" : "")));
  }

  /** The first spelling, unless another has the accents that it lost, or lacks its stray comma. */
  private static String fullest(List<String> spellings) {
    return spellings.stream()
        .min(
            Comparator.comparing((String value) -> value.matches("[,;].*|.*[,;]"))
                .thenComparing(value -> !value.matches(".*[\\p{IsLatin}&&\\P{ASCII}].*")))
        .orElseThrow();
  }
}
