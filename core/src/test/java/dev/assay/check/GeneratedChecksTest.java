package dev.assay.check;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.Assay;
import dev.assay.error.Place;
import dev.assay.session.Settings;
import dev.assay.source.ReadOptions;
import dev.assay.sql.type.Type;
import dev.assay.testing.Fixtures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Generated tables and checks files. What each rule must find is counted here in Java, and nothing
 * but the rules and the cells may change it. {@code -Dchecks.cases=N} runs more.
 */
class GeneratedChecksTest {
  private static final String COMMENT =
      "_file_name, RAND(), CURRENT_DATE(), ${env.X} and assay_cell0 are words";
  private static final List<String> PLAIN = List.of("id", "price", "plan", "day");
  private static final List<String> HOSTILE =
      List.of(
          "assay_cell0",
          "assay_missing1",
          "assay_content",
          "amount",
          "unknown",
          "fails0",
          "state0",
          "cell1",
          "reasons",
          "row",
          "line",
          "file",
          "ordinal",
          "number",
          "source",
          "select",
          "a b",
          "größe",
          "$row",
          "_assay_row",
          "n",
          "step",
          "total",
          "holds",
          "sum",
          "rows",
          "difference",
          "key0",
          "c0",
          "it's",
          "{0}");

  /** A price is missing at -1, and unreadable at -2. */
  private record Line(int id, int price, String plan, int day) {
    String csv() {
      return id
          + ","
          + (price == -1 ? "N/A" : price == -2 ? "ten" : price + ".50")
          + ","
          + plan
          + ",2026-03-"
          + day;
    }

    boolean hasPrice() {
      return price >= 0;
    }
  }

  /** An entry of the file, in which {0} to {3} are the columns, and the rows that it must find. */
  private record Case(String id, String yaml, Predicate<Integer> fails) {}

  @TempDir Path folder;

  static LongStream seeds() {
    return LongStream.range(0, Integer.getInteger("checks.cases", 6));
  }

  private static List<Line> table(Random random) {
    return Stream.generate(
            () ->
                new Line(
                    random.nextInt(90),
                    random.nextInt(30) - 2,
                    List.of("Plus", "Solo", "plus").get(random.nextInt(3)),
                    10 + random.nextInt(5)))
        .limit(20 + random.nextInt(60))
        .toList();
  }

  private static List<Case> rules(List<Line> rows, Random random) {
    int limit = random.nextInt(25);
    IntFunction<Line> at = rows::get;
    Predicate<Integer> cheap = i -> at.apply(i).hasPrice() && at.apply(i).price() < limit;
    List<Case> all =
        new ArrayList<>(
            List.of(
                new Case("dear", "expect: \"{1} > " + limit + "\"", cheap),
                new Case(
                    "strict",
                    "nulls: fail, where: \"{2} = 'Solo'\", expect: \"{1} > " + limit + "\"",
                    i -> at.apply(i).plan().equals("Solo") && at.apply(i).price() < limit),
                new Case("short", "expect: \"LENGTH({0}) = 2\"", i -> at.apply(i).id() < 10),
                new Case("ordered", "expect: \"{0} < 80\"", i -> at.apply(i).id() >= 80),
                new Case(
                    "once",
                    "unique: [<2>, <3>]",
                    i ->
                        rows.subList(0, i).stream()
                            .anyMatch(
                                old ->
                                    old.plan().equals(at.apply(i).plan())
                                        && old.day() == at.apply(i).day())),
                new Case(
                    "late",
                    "query: \"SELECT * FROM source AS t_ WHERE {3} > '2026-03-13'\"",
                    i -> at.apply(i).day() > 13),
                new Case(
                    "listed",
                    "references: {by: [<2>], with: plans.csv, with_by: [code]}",
                    i -> at.apply(i).plan().equals("plus")),
                new Case(
                    "paid",
                    "reconcile: {by: [<2>], sum: '1', with: plans.csv, with_by: [code], with_sum: n}",
                    i -> !at.apply(i).plan().equals("Plus"))));
    Collections.shuffle(all, random);
    return all.subList(0, 3 + random.nextInt(5));
  }

  private static List<Case> columns(List<Line> rows) {
    return List.of(
        new Case(
            "duplicate_key:{0}",
            "", i -> rows.subList(0, i).stream().anyMatch(old -> old.id() == rows.get(i).id())),
        new Case("missing:{1}", "", i -> rows.get(i).price() == -1),
        new Case("unreadable:{1}", "", i -> rows.get(i).price() == -2),
        new Case("out_of_range:{1}", "", i -> rows.get(i).price() >= 25));
  }

  private Path write(
      String name, List<Line> rows, List<Case> rules, List<String> names, boolean noise) {
    Path in = folder.resolve(name);
    String header =
        names.stream().map(column -> '"' + column + '"').collect(Collectors.joining(","));
    Fixtures.write(
        in.resolve("t.csv"),
        Fixtures.csv(
            header + (noise ? ",extra" : ""),
            rows.size(),
            i -> rows.get(i).csv() + (noise ? ",x" : "")));
    Fixtures.write(
        in.resolve("plans.csv"),
        "code,n\nPlus,"
            + rows.stream().filter(row -> row.plan().equals("Plus")).count()
            + "\nSolo,-1\n");
    String why = noise ? ", why: '" + COMMENT + "'" : "";
    StringBuilder text = new StringBuilder(noise ? "# " + COMMENT + "\n" : "");
    text.append("assay: 1\nsource: t.csv\nmeasure: {name: m, sum: \"{1}\"}\nkey: [<0>]\n");
    text.append(
        "columns:\n  <1>: {type: NUMERIC, required: true, between: [0, 25]" + why + "}\nrules:\n");
    rules.forEach(rule -> text.append("- {name: " + rule.id() + ", " + rule.yaml() + why + "}\n"));
    if (noise) {
      text.append(
          "- {name: unrelated, expect: \"extra = 'x' AND {3} IS NOT NULL\"}\n- {name: whole, table: COUNT(*) > 0}\n");
    }
    return Fixtures.write(in.resolve("c.yaml"), fill(text.toString(), names));
  }

  /** {0} is a column in SQL, and <0> its name in YAML. */
  private static String fill(String text, List<String> names) {
    return Pattern.compile("\\{(\\d)}|<(\\d)>")
        .matcher(text)
        .replaceAll(
            hole ->
                Matcher.quoteReplacement(
                    hole.group(1) != null
                        ? '`' + names.get(Integer.parseInt(hole.group(1))) + '`'
                        : '"' + names.get(Integer.parseInt(hole.group(2))) + '"'));
  }

  private static String figures(String id, List<Line> rows) {
    double money = rows.stream().filter(Line::hasPrice).mapToDouble(row -> row.price() + 0.5).sum();
    return id + " " + rows.size() + " " + money;
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void everyVariantAndEveryWayOfCountingFindsWhatIsThere(long seed) throws IOException {
    Random random = new Random(seed * 7919);
    List<Line> rows = table(random);
    List<Case> rules = rules(rows, random);
    List<String> hostile = new ArrayList<>(HOSTILE);
    Collections.shuffle(hostile, random);

    requireFound(write("plain", rows, rules, PLAIN, false), rows, rules, PLAIN);
    requireFound(write("hostile", rows, rules, hostile.subList(0, 4), true), rows, rules, hostile);
  }

  private void requireFound(Path file, List<Line> rows, List<Case> rules, List<String> names)
      throws IOException {
    List<String> expected = new ArrayList<>();
    Set<Integer> doubted = new TreeSet<>();
    for (Case rule : Stream.concat(columns(rows).stream(), rules.stream()).toList()) {
      List<Integer> failing = IntStream.range(0, rows.size()).boxed().filter(rule.fails()).toList();
      doubted.addAll(failing);
      if (!failing.isEmpty()) {
        expected.add(
            figures(
                fill(rule.id(), names).replace("`", ""), failing.stream().map(rows::get).toList()));
      }
    }
    Path listed = file.resolveSibling("failing.csv");
    try (Assay assay = Assay.open(new Settings().directory(file.getParent()))) {
      assay.init(file.getParent());
      // Parquet is read by another way than text. A rule that needs a number as written cannot run
      // on it.
      assay.table(
          "written",
          assay
              .source("t.csv")
              .withOptions(ReadOptions.of(Map.of("types", Map.of(names.get(1), Type.STRING)))));
      assay.sql("SELECT * FROM written", Place.startOf("test"), file.resolveSibling("t.parquet"));
      List<Verdict> verdicts =
          new ArrayList<>(
              List.of(assay.check(file), assay.check(file, Optional.empty(), Optional.of(listed))));
      if (rules.stream().noneMatch(rule -> rule.id().equals("short"))) {
        verdicts.add(assay.check(file, Optional.of(assay.source("t.parquet")), Optional.empty()));
      }
      for (Verdict verdict : verdicts) {
        assertThat(verdict.isBroken()).as(verdict.document().toString()).isFalse();
        assertThat(verdict.reasons())
            .map(
                each ->
                    each.id()
                        + " "
                        + each.rows()
                        + " "
                        + each.money().orElseThrow().amount().doubleValue())
            .containsExactlyInAnyOrderElementsOf(expected);
        assertThat(verdict.undoubtedRows()).isEqualTo(rows.size() - doubted.size());
      }
    }
    assertThat(
            Files.readAllLines(listed).stream()
                .skip(1)
                .map(line -> Integer.parseInt(line.split(",", 2)[0]) - 1))
        .containsExactlyElementsOf(doubted);
  }

  @Test
  void theCacheAndARowThatTheSampleMissedChangeNothing() throws InterruptedException {
    Random random = new Random(1);
    List<Line> rows =
        IntStream.range(0, 50_000)
            .mapToObj(i -> new Line(i, i == 33_333 ? -2 : random.nextInt(30), "Plus", 10 + i % 5))
            .toList();
    Path file =
        write(
            "large",
            rows,
            List.of(new Case("some", "expect: \"{1} > 3\"", i -> false)),
            PLAIN,
            false);
    // A file that has only just changed is not cached.
    Thread.sleep(file.toFile().lastModified() % 1000 == 0 ? 3100 : 150);

    try (Assay cached = Assay.open(new Settings().directory(file.getParent()));
        Assay fresh = Assay.open(new Settings().directory(file.getParent()).withoutHistory())) {
      Path cache = cached.init(file.getParent()).resolve("cache");
      Verdict expected = fresh.check(file);
      assertThat(expected.reasons())
          .map(Reason::rows)
          .containsExactly(
              1L,
              rows.stream().filter(row -> row.price() >= 25).count(),
              rows.stream().filter(row -> row.hasPrice() && row.price() < 3).count());
      assertThat(cached.check(file).json()).isEqualTo(expected.json());
      assertThat(cache).isNotEmptyDirectory();
      assertThat(cached.check(file).json()).isEqualTo(expected.json());
    }
  }
}
