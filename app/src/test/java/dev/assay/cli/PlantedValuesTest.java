package dev.assay.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.assay.testing.Fixtures;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Plants personal values, runs every command, and searches all that leaves the terminal. */
class PlantedValuesTest {
  /** Each is in many cells, in one spelling or another. */
  private static final List<String> PLANTED =
      List.of("qxon", "qxav", "qxir", "qxel", "qxum", "qxab", "7700 9", "196\\d-0", "kqz");

  private static final List<String> SURNAMES = List.of("Qxonkwo", "Qxavez", "Qxirova", "Qxelund");

  @TempDir Path folder;
  private final Map<String, String> outputs = new LinkedHashMap<>();

  /** Row 7 differs from the others in case, spaces and form, so that findings quote it. */
  private static String row(int number) {
    int i = number >= 240 ? 3 : number;
    String surname = SURNAMES.get(i % 4);
    String odd =
        i == 7 ? " " + surname.toUpperCase(Locale.ROOT) : i == 11 ? surname + "s" : surname;
    return String.join(
        ",",
        String.valueOf(i + 500),
        List.of("Chidi", "Bertold", "Fumiko").get(i % 3) + " " + surname,
        odd,
        i == 7 ? "07700 90007x" : "07700 9000" + (10 + i % 24),
        i == 7 ? "13/04/1963" : (1960 + i % 9) + "-04-13",
        "kqz" + i % 30 + (i == 7 ? "@@" : "@") + "example.org",
        "Qxum" + (char) ('a' + i % 26) + (char) ('a' + i / 26),
        "Asked us to leave it with Mrs Qxabe next door " + i % 5,
        i == 10 ? "plus" : i % 2 == 0 ? "Plus" : "Solo",
        LocalDate.of(2026, 3, 1).plusDays(i < 120 ? i / 8 : i / 8 + 9).toString(),
        i == 5 ? "-3.50" : "12.50");
  }

  @BeforeEach
  void plant() {
    Fixtures.write(
        folder.resolve("in.csv"),
        "Report for Qxabe\n\n"
            + Fixtures.csv(
                "id,Customer,Nachname,Contact,dob,mail,x,remark,plan,day,total",
                250,
                PlantedValuesTest::row));
    Fixtures.write(
        folder.resolve("in.jsonl"),
        Fixtures.csv(
            "{\"id\": 0, \"buyer\": Qxonkwo}",
            40,
            i ->
                "{\"id\": %d, \"buyer\": {\"name\": \"%s\"}, \"seen\": {\"kqz5@example.org\": 1}, \"score\": {\"Qxum%s\": 1}, \"text\": \"{\\\"kqz7@example.org\\\": 1}\"}"
                    .formatted(i, SURNAMES.get(i % 4), (char) ('a' + i % 20))));
    Shell.run(folder, "init");
  }

  private void run(Map<String, String> environment, String... command) {
    List<String> formats =
        Set.of("check", "build").contains(command[0])
            ? List.of("html", "markdown", "junit")
            : List.of("html", "markdown");
    for (String format : formats) {
      String[] all =
          Stream.concat(Stream.of(command), Stream.of("--format", format)).toArray(String[]::new);
      Shell shell = Shell.run(folder, environment, "", all);
      assertThat(shell.out()).as(shell.err()).isNotEmpty();
      outputs.put(String.join(" ", all), shell.out().replaceAll("(?s)<style>.*</style>", ""));
    }
  }

  private void run(String... command) {
    run(Map.of(), command);
  }

  private void requireNothingPlanted() throws IOException {
    run("history");
    try (Stream<Path> files = Files.walk(folder.resolve(".assay"))) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        outputs.put(file.toString(), Files.readString(file, ISO_8859_1));
      }
    }
    List<String> leaks = new ArrayList<>();
    Pattern planted = Pattern.compile("(?is).{0,50}(" + String.join("|", PLANTED) + ").{0,30}");
    outputs.forEach(
        (where, text) ->
            planted
                .matcher(text)
                .results()
                .limit(3)
                .forEach(found -> leaks.add(where + ": " + found.group())));
    assertThat(leaks).isEmpty();
  }

  @Test
  void profilesAndWhatIsBuiltOnThem() throws IOException {
    run("profile", "in.csv");
    run(
        "profile",
        "in.csv",
        "--key",
        "Customer",
        "--by",
        "Nachname",
        "--where",
        "Nachname != 'Qxavez'");
    run("profile", "in.csv", "--columns", "id", "--by", "Customer,plan");
    run("profile", "in.jsonl");
    run("gaps", "in.csv", "--time", "day", "--by", "Customer", "--over", "2d");
    run("gaps", "in.csv", "--time", "SAFE_CAST(dob AS DATE)", "--over", "2d");
    run("compare", "1", "in.csv");
    run("compare", "in.jsonl", "in.jsonl");
    run("suggest", "in.csv");
    Fixtures.write(folder.resolve("a.csv"), "Nachname,n\nQxavez,1\nQxirova,2\n");
    Fixtures.write(folder.resolve("b.csv"), "Nachname,n\nQxavez,2\nQxelund,2\n");
    run("compare", "a.csv", "b.csv", "--key", "Nachname");
    Fixtures.write(
        folder.resolve("f.csv"), "Nachname,big\nQxavez,QXAVEZ\nQxirova,QXIROVA\nQxelund,\n");
    run("fill", "f.csv", "--column", "big");

    requireNothingPlanted();
    String page = outputs.get("profile in.csv --format html");
    assertThat(page).contains("Solo", "plus", "12.50", "2026-03-01");
    assertThat(page.split("<h3>id</h3>", 2)[1].split("</article>", 2)[0]).doesNotContain("masked");
    assertThat(
            Shell.run(folder, "profile", "in.csv", "--format", "markdown", "--show-personal").out())
        .contains("Qxonkwo");
  }

  @Test
  void verdictsAndTheirAlerts() throws IOException {
    Fixtures.write(folder.resolve("known.csv"), "Nachname,total\nQxavez,1\n");
    Fixtures.write(
        folder.resolve("c.checks.yaml"),
"""
assay: 1
source: in.csv
where: Customer != 'Chidi Qxavez'
measure: {sum: total}
notify: [{slack: "${env.HOOK}"}, {teams: "${env.HOOK}"}, {webhook: "${env.HOOK}"}]
columns:
  Nachname: {in: [Qxavez, Qxirova]}
  dob: {type: DATE, between: [1961-04-13, null]}
  Contact: {matches: "07700 9000.."}
  x: {references: {source: known.csv, column: Nachname}}
  plan: {in: [Plus, Solo]}
rules:
  - {name: a, expect: "Nachname != 'Qxelund'"}
  - {name: b, table: MAX(Nachname) = 'A'}
  - {name: c, table: "(SELECT MIN(dob) FROM source) > DATE '2000-01-01'"}
  - {name: d, query: "SELECT UPPER(Customer) AS shout, mail AS m, remark, COUNT(*) AS n FROM source GROUP BY ALL"}
  - {name: e, query: SELECT * FROM source WHERE total < 0}
  - {name: f, gaps: {time: day, by: [Nachname], over: 2d}}
  - {name: g, freshness: {time: day, by: [Customer], within: 1d}}
  - {name: h, volume: {time: day, by: [Nachname]}}
  - {name: i, reconcile: {by: [Nachname], with: known.csv}}
  - {name: j, expect: CAST(Customer AS INT64) > 0}
  - {name: k, expect: "IF(id = 503, ERROR(Nachname), TRUE)"}
  - {name: l, drift: {}}
  - {name: m, freshness: {time: dob, within: 1d}}
  - {name: n, gaps: {time: dob, over: 1d}}
decisions: [{finding: a, why: Known., accept: "Customer = 'Chidi Qxelund'"}]
""");
    HttpServer hook = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
    List<String> alerts = new CopyOnWriteArrayList<>();
    hook.createContext(
        "/",
        exchange -> {
          alerts.add(new String(exchange.getRequestBody().readAllBytes(), UTF_8));
          exchange.sendResponseHeaders(200, -1);
          exchange.close();
        });
    hook.start();
    try {
      String address = "http://127.0.0.1:" + hook.getAddress().getPort() + "/kqz-secret";
      run(Map.of("HOOK", address), "check", "c.checks.yaml", "--notify");
    } finally {
      hook.stop(0);
    }
    outputs.put("alerts", alerts.toString());

    requireNothingPlanted();
    assertThat(alerts).hasSize(3).noneMatch(alert -> alert.contains("plus"));
    assertThat(outputs.get("check c.checks.yaml --notify --format markdown"))
        .contains("Such as plus.");
  }

  @Test
  void builds() throws IOException {
    Fixtures.write(
        folder.resolve("a.recipe.yaml"),
        "{assay: 1, source: in.csv, steps: [{cast: {Customer: INT64}}], destination: a.csv}");
    Fixtures.write(
        folder.resolve("b.checks.yaml"),
        "{assay: 1, source: in.csv, rules: [{name: b, table: MAX(Nachname) = 'Qxavez'}]}");
    Fixtures.write(
        folder.resolve("c.sql"), "CREATE TABLE t AS SELECT CAST(x AS INT64) AS n FROM `in.csv`");
    run("build");

    requireNothingPlanted();
  }

  @Test
  void runsAndTheirFailures() throws IOException {
    String recipe = "{assay: 1, source: in.csv, count_by: %s, destination: out.csv, steps: [%s]}";
    String steps =
"""
{rename: {Nachname: who2}}, {filter: "who2 != 'Qxavez' AND plan != 'Team'"},
{map: {column: Customer, values: {Chidi Qxonkwo: Chidi Qxonkwe}}}, {filter: "dob != '1963-04-13'"}""";
    Fixtures.write(folder.resolve("r.recipe.yaml"), recipe.formatted("Customer", steps));
    run("run", "r.recipe.yaml");
    run("run", "r.recipe.yaml", "--by", "who2");
    run("run", "r.recipe.yaml", "--preview", "2");
    Fixtures.write(
        folder.resolve("c.yaml"), "{assay: 1, rules: [{name: a, table: MAX(Nachname) = 'A'}]}");
    for (String failing :
        List.of(
            "{cast: {Customer: INT64}}",
            "{set: {n: CAST(Nachname AS INT64)}}",
            "{validate: Nachname = 'Qxavez'}",
            "], checks: c.yaml, notify: [")) {
      Fixtures.write(folder.resolve("bad.recipe.yaml"), recipe.formatted("plan", failing));
      assertThat(Shell.run(folder, "run", "bad.recipe.yaml").status()).isPositive();
    }

    requireNothingPlanted();
    assertThat(Shell.json(folder, "history").get("runs").elements()).hasSize(8);
  }
}
