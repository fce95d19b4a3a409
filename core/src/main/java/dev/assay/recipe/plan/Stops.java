package dev.assay.recipe.plan;

import dev.assay.recipe.step.RowStage;
import dev.assay.recipe.step.Stage;
import dev.assay.report.Figures;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.From;
import dev.assay.sql.tree.Query;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The errors that stop a run, as SQL that raises them where no run is there to do so. */
public final class Stops {
  private final List<Query> problems = new ArrayList<>();
  private final List<Query> rejected = new ArrayList<>();
  private @Nullable From source;
  private double mostRejected;

  Stops() {}

  /** Lets this share of the source's rows be rejected. Otherwise one is too many. */
  public void tolerate(double share) {
    mostRejected = share;
  }

  public void add(String label, Stage.Guard guard) {
    problems.add(
        Sql.query(
            "SELECT CONCAT({0}, $example, {1}) AS problem FROM {2}",
            label + ": " + guard.opening(), guard.advice(), guard.examples()));
  }

  void add(String label, Stage stage) {
    stage.guards().forEach(guard -> add(label, guard));
    if (stage instanceof RowStage rows && !rows.rejections().isEmpty()) {
      List<Stage.Rejection> all = rows.rejections();
      Expr reason =
          Sql.caseWhen(
              all.subList(0, all.size() - 1).stream()
                  .flatMap(each -> Stream.of(each.when(), each.reason()))
                  .toList(),
              all.get(all.size() - 1).reason());
      rejected.add(
          rows.select(
              List.of(
                  Sql.as(
                      Sql.expr("CONCAT({0}, {1})", label + " rejects a row: ", reason), "problem")),
              Sql.or(all.stream().map(Stage.Rejection::when).toList())));
    }
  }

  /** The first source is the one whose rows a share is of. */
  void countRowsOf(From rows) {
    source = source == null ? rows : source;
  }

  /** A query of the column {@code problem}; empty if nothing can go wrong. */
  Optional<Query> problems() {
    List<Query> all = new ArrayList<>(problems);
    if (mostRejected == 0) {
      all.addAll(rejected);
    } else if (!rejected.isEmpty()) {
      all.add(
          Sql.query(
              """
              SELECT CONCAT({0}, example) AS problem
              FROM (SELECT COUNT(*) AS n, MIN(problem) AS example FROM {1})
              CROSS JOIN (SELECT COUNT(*) AS total FROM {3})
              WHERE n > {2} * total""",
              "More than " + Figures.percent(mostRejected) + " of the rows are rejected. ",
              Sql.unionAll(rejected),
              mostRejected,
              source));
    }
    return all.isEmpty() ? Optional.empty() : Optional.of(Sql.unionAll(all));
  }

  /** A condition that is true or raises. It reads no row, so engines work it out before any. */
  static Expr noneIn(From problems) {
    return Sql.expr("(SELECT IF(COUNT(*) = 0, TRUE, ERROR(MIN(problem))) FROM {0})", problems);
  }
}
