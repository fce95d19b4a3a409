package dev.assay.profile.finding;

import dev.assay.report.Text;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Expr;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Where one column nearly determines another: the rows that disagree with their group, or lack its
 * value.
 */
final class BrokenDependencies implements Detector {
  private static final double MOST_MISSING = 0.5;

  @Override
  public void search(InspectedTable table) {
    for (Dependency dependency : Dependency.in(table)) {
      disagreeing(table, dependency).ifPresent(table::report);
      lacking(table, dependency).ifPresent(table::report);
    }
  }

  private static Optional<Candidate> disagreeing(InspectedTable table, Dependency dependency) {
    InspectedColumn to = dependency.to();
    List<InspectedColumn> from = dependency.from().key;
    int[] codes = to.soundCodes();
    int[] scratch = new int[to.cells().values()];
    List<String> odd = new ArrayList<>();
    Text example = Text.EMPTY;
    for (int[] rows : dependency.from().groups) {
      Grouping.Vote vote = Grouping.vote(rows, codes, scratch);
      if (vote.second() > 0 && dependency.isOutvoted(vote.second(), vote.most())) {
        odd.add(to.cells().valueOf(vote.runnerUp()));
        if (example.isEmpty()) {
          example =
              Text.format(
                  "{} goes with {}",
                  Text.join(
                      " on ",
                      from.stream()
                          .map(
                              each ->
                                  Wording.quoted(each, String.valueOf(each.cells().value(rows[0]))))
                          .toList()),
                  Wording.pair(
                      to, to.cells().valueOf(vote.best()), ", but also with ", odd.get(0)));
        }
      }
    }
    if (odd.isEmpty()) {
      return Optional.empty();
    }
    Expr where =
        Sql.expr(
            "({0}, {1}) IN (SELECT ({0}, {1}) FROM {2} WHERE {3} GROUP BY {0}, {1} QUALIFY {4})",
            Conditions.exprs(from),
            to.expr(),
            table.source(),
            isSound(dependency),
            dependency.isOutvoted(
                Sql.expr("COUNT(*)"),
                Sql.expr("MAX(COUNT(*)) OVER (PARTITION BY {0})", Conditions.exprs(from))));
    return Optional.of(
        new Candidate(FindingKind.BROKEN_DEPENDENCY, columns(dependency), where)
            .proposing(usualValue(dependency))
            .onlyNoteIf(!dependency.necessary())
            .examples(odd)
            .inRows(
                "{} differs from that of most rows with the same {}: {}",
                to.name(),
                Wording.names(from),
                example));
  }

  /** A cell that other rows could fill in is not missing in the ordinary way. */
  private static Optional<Candidate> lacking(InspectedTable table, Dependency dependency) {
    InspectedColumn to = dependency.to();
    List<InspectedColumn> from = dependency.from().key;
    long holes = 0;
    for (int[] rows : to.facts().missing() == 0 ? new int[0][] : dependency.from().groups) {
      long missing =
          IntStream.of(rows).filter(row -> to.cells().code(row) == CodedCells.NONE).count();
      holes += missing < rows.length ? missing : 0;
    }
    boolean identifies = dependency.byVote() || from.get(0).isIdentifier();
    if (holes == 0 || !identifies || to.facts().missing() > MOST_MISSING * table.rows()) {
      return Optional.empty();
    }
    Expr group =
        from.size() == 1 ? from.get(0).expr() : Sql.expr("STRUCT({0})", Conditions.exprs(from));
    Expr where =
        Sql.expr(
            "{0} AND {1} IN (SELECT {1} FROM {2} WHERE {3})",
            to.isMissing(), group, table.source(), isSound(dependency));
    return Optional.of(
        new Candidate(FindingKind.MISSING, columns(dependency), where)
            .proposing(usualValue(dependency))
            .onlyNoteIf(!dependency.necessary())
            .inRows(
                "{} is missing, though other rows with the same {} have it",
                to.name(),
                Wording.names(from)));
  }

  private static List<InspectedColumn> columns(Dependency dependency) {
    return Stream.concat(Stream.of(dependency.to()), dependency.from().key.stream()).toList();
  }

  private static Expr isSound(Dependency dependency) {
    return Sql.and(columns(dependency).stream().map(InspectedColumn::isSound).toList());
  }

  /** The commonest value in a row's group. */
  private static Expr usualValue(Dependency dependency) {
    List<Expr> from = Conditions.exprs(dependency.from().key);
    return Sql.expr(
        "(SELECT $usual FROM (SELECT {0} AS $group, {1} AS $usual, COUNT(*) AS $votes FROM source AS $all WHERE {2} GROUP BY 1, 2) WHERE $group = {0} ORDER BY $votes DESC, $usual LIMIT 1)",
        from.size() == 1 ? from.get(0) : Conditions.together(dependency.from().key),
        dependency.to().expr(),
        isSound(dependency));
  }
}
