package dev.assay.suggest.fill;

import static java.util.Objects.requireNonNullElse;

import dev.assay.profile.finding.text.Shapes;
import dev.assay.sql.Sql;
import dev.assay.sql.runtime.Regexes;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Schema;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Learns a program from examples: one run of pieces if there is one, and otherwise a choice between
 * several.
 */
public final class Synthesiser {
  /**
   * The programs that give every example, the best first, and a row on which one that is nearly as
   * good gives something else.
   */
  public record Learned(List<Program> programs, Optional<Inputs> doubtfulRow) {}

  /** A test that tells rows of different shapes apart. */
  private record Test(Expr sql, Predicate<Inputs> holds, boolean ofAbsence) {}

  private static final int MOST_EXAMPLES = 8;
  private static final int MOST_OTHERS = 40;
  private static final int LONGEST = 500;

  /** A program that costs this much may be a choice between simple ones in disguise. */
  private static final double STRAINED = 6.5;

  private final List<Piece> columns = new ArrayList<>();
  private final Map<List<Example>, List<Program>> solved = new HashMap<>();

  /** {@code texts} are the input columns, each as GoogleSQL that gives its text. */
  public Synthesiser(List<Expr> texts) {
    for (Expr text : texts) {
      int index = columns.size();
      columns.add(
          new Piece(
              () -> text,
              row -> {
                String cell = row.cells().get(index);
                return cell == null || cell.length() > LONGEST ? null : cell;
              },
              0));
    }
  }

  public Optional<Learned> learn(List<Example> examples, List<Inputs> others) {
    // The search starts from a few examples, and takes in each one that its answer gets wrong.
    List<Example> used = new ArrayList<>(examples.subList(0, Math.min(4, examples.size())));
    while (true) {
      List<Program> programs = solve(used, varied(others), 2);
      if (programs.isEmpty()) {
        return Optional.empty();
      }
      Program best = programs.get(0);
      Optional<Example> wrong =
          examples.stream().filter(example -> !gives(best, example)).findFirst();
      if (wrong.isEmpty()) {
        List<Program> fitting =
            programs.stream()
                .filter(program -> examples.stream().allMatch(example -> gives(program, example)))
                .toList();
        return Optional.of(
            new Learned(
                fitting, others.stream().filter(row -> disagree(fitting, row)).findFirst()));
      }
      if (used.size() == MOST_EXAMPLES || used.contains(wrong.get())) {
        return Optional.empty();
      }
      used.add(wrong.get());
    }
  }

  private static boolean gives(Program program, Example example) {
    return example.output().equals(program.inJava().apply(example.inputs()));
  }

  private static boolean disagree(List<Program> programs, Inputs row) {
    Program best = programs.get(0);
    String answer = best.inJava().apply(row);
    return programs.stream()
        .filter(other -> other.cost() < best.cost() + 0.35)
        .map(other -> other.inJava().apply(row))
        .anyMatch(other -> other != null && !other.equals(answer));
  }

  /** Rows of as many different shapes as there are, less those that are empty. */
  private static List<Inputs> varied(List<Inputs> rows) {
    List<Inputs> filled =
        rows.stream().filter(row -> row.cells().stream().anyMatch(Objects::nonNull)).toList();
    Set<List<String>> shapes = new HashSet<>();
    return Stream.concat(
            filled.stream()
                .filter(
                    row ->
                        shapes.add(
                            row.cells().stream()
                                .map(cell -> cell == null ? "" : Shapes.loose(cell))
                                .toList()))
                .limit(MOST_OTHERS / 2),
            filled.stream())
        .distinct()
        .limit(MOST_OTHERS)
        .toList();
  }

  private List<Program> solve(List<Example> examples, List<Inputs> others, int choices) {
    List<Program> plain =
        solved.computeIfAbsent(
            List.copyOf(examples),
            key -> {
              Goal goal = new Goal(key, others);
              List<Piece> pieces = new ArrayList<>();
              for (Piece column : columns) {
                // A decimal is rounded more often than its text is cut.
                boolean decimals =
                    key.stream()
                        .allMatch(
                            example ->
                                String.valueOf(column.of(example.inputs())).matches("-?\\d+\\.\\d+")
                                    && example.output().matches(".*\\d\\.\\d.*"));
                pieces.addAll(
                    TextPieces.of(
                        new Goal(
                            key, others.stream().filter(row -> column.of(row) != null).toList()),
                        decimals ? column.then(0.8, text -> text, "{0}") : column));
              }
              pieces.addAll(NumberPieces.of(goal, columns));
              pieces.addAll(DatePieces.of(goal, columns));
              return new Assembly(goal, pieces).programs();
            });
    if (choices == 0 || (!plain.isEmpty() && plain.get(0).cost() < STRAINED)) {
      return plain;
    }
    return Stream.of(
            plain,
            defaults(examples, others),
            branches(examples, others, plain.isEmpty() ? choices : 1))
        .flatMap(List::stream)
        .sorted(Comparator.comparingDouble(Program::cost))
        .limit(3)
        .toList();
  }

  /** One text, written wherever a column is empty: its default. */
  private List<Program> defaults(List<Example> examples, List<Inputs> others) {
    String text = examples.get(0).output();
    return columns.stream()
        .filter(
            column ->
                others.stream().anyMatch(row -> column.of(row) != null)
                    && examples.stream()
                        .allMatch(
                            example ->
                                column.of(example.inputs()) == null
                                    && example.output().equals(text)))
        .map(column -> withDefault(Program.of(List.of(column), 0, 0), text))
        .toList();
  }

  private static Program withDefault(Program program, String text) {
    Expr sql = Sql.expr("IFNULL({0}, {1})", program.text(), text);
    return new Program(
        sql,
        sql,
        program.note(),
        row -> requireNonNullElse(program.inJava().apply(row), text),
        program.cost() + 1,
        program.proof() - ExampleEvidence.FOR_A_CHOICE / 2);
  }

  private List<Program> branches(List<Example> examples, List<Inputs> others, int choices) {
    List<Program> programs = new ArrayList<>();
    Set<Set<Example>> tried = new HashSet<>();
    for (Test test : tests(examples)) {
      List<Example> yes =
          examples.stream().filter(example -> test.holds().test(example.inputs())).toList();
      List<Example> no = examples.stream().filter(example -> !yes.contains(example)).toList();
      if (yes.isEmpty()
          || no.isEmpty()
          || tried.contains(Set.copyOf(no))
          || !tried.add(Set.copyOf(yes))
          || tried.size() > 6) {
        continue;
      }
      List<Inputs> rest = others.stream().filter(test.holds().negate()).toList();
      Optional<Program> otherwise = solve(no, rest, choices - 1).stream().findFirst();
      Optional<Program> then =
          solve(yes, others.stream().filter(test.holds()).toList(), 0).stream()
              .findFirst()
              .filter(program -> !test.ofAbsence() || program.cost() < STRAINED / 2);
      Optional<Program> fixed = fixedText(then.isEmpty() ? yes : no);
      // A fixed text on one side is a default. On both, it would be the examples learned by heart.
      if (then.isEmpty()
          && otherwise.isPresent()
          && fixed.isPresent()
          && yes.stream()
              .allMatch(example -> otherwise.get().inJava().apply(example.inputs()) == null)) {
        programs.add(withDefault(otherwise.get(), yes.get(0).output()));
      } else if (otherwise.isEmpty()
          && then.isPresent()
          && fixed.isPresent()
          && no.stream().allMatch(example -> then.get().inJava().apply(example.inputs()) == null)) {
        programs.add(withDefault(then.get(), no.get(0).output()));
      } else if (then.isPresent() && otherwise.isPresent()) {
        Program both = choice(test, then.get(), otherwise.get());
        if (!isByHeart(then.get(), yes) && !isByHeart(otherwise.get(), no)) {
          programs.add(both);
        }
      } else if (test.ofAbsence() && fixed.isPresent() && otherwise.isPresent()) {
        programs.add(choice(test, fixed.get(), otherwise.get()));
      }
    }
    return programs.stream().filter(program -> program.proof() >= 0).toList();
  }

  /** Some strained program fits any one example. */
  private static boolean isByHeart(Program program, List<Example> examples) {
    return examples.size() == 1 && program.cost() > STRAINED * 1.3;
  }

  private static Optional<Program> fixedText(List<Example> examples) {
    String said = Schema.key(examples.get(0).output().replaceAll("[^\\pL\\d]", ""));
    boolean copied =
        said.length() > 4 && Schema.key(examples.get(0).inputs().cells().toString()).contains(said);
    return copied || examples.stream().map(Example::output).distinct().count() > 1
        ? Optional.empty()
        : Optional.of(Program.of(List.of(Piece.constant(examples.get(0).output(), 0)), 1, 0));
  }

  private static Program choice(Test test, Program then, Program otherwise) {
    Expr sql = Sql.expr("IF({0}, {1}, {2})", test.sql(), then.text(), otherwise.text());
    return new Program(
        sql,
        sql,
        "",
        row -> (test.holds().test(row) ? then : otherwise).inJava().apply(row),
        then.cost() + otherwise.cost() + 2,
        then.proof() + otherwise.proof() - ExampleEvidence.FOR_A_CHOICE);
  }

  private List<Test> tests(List<Example> examples) {
    List<Test> tests = new ArrayList<>();
    for (Piece column : columns) {
      tests.add(
          new Test(
              Sql.expr("{0} IS NULL", column.sql().get()), row -> column.of(row) == null, true));
      List<String> cells =
          examples.stream()
              .map(example -> column.of(example.inputs()))
              .filter(Objects::nonNull)
              .toList();
      Set<String> patterns =
          new LinkedHashSet<>(List.of("(?i)^\\s*(?:n/?a|null|none|-|\\?)?\\s*$"));
      cells.forEach(
          cell ->
              cell.codePoints()
                  .filter(point -> !Character.isLetterOrDigit(point) && point != ' ')
                  .forEach(point -> patterns.add(Regexes.quote(Character.toString(point)))));
      patterns.addAll(
          List.of(
              "\\d",
              "\\pL",
              "\\S\\s+\\S",
              "\\S\\s+\\S+\\s+\\S",
              "\\S(?:\\s+\\S+){3}",
              "^\\d",
              ",.*,",
              "\\..*\\.",
              "-.*-"));
      cells.forEach(
          cell ->
              patterns.add(
                  "^\\D*(?:\\d\\D*){"
                      + cell.chars().filter(Character::isDigit).limit(30).count()
                      + "}$"));
      for (String pattern : patterns) {
        tests.add(
            new Test(
                Sql.expr("REGEXP_CONTAINS({0}, {1})", column.sql().get(), pattern),
                row -> {
                  String cell = column.of(row);
                  return cell != null && Regexes.compile(pattern).matcher(cell).find();
                },
                pattern.startsWith("(?i)")));
      }
    }
    return tests;
  }
}
