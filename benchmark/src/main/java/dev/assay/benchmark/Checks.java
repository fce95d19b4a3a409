package dev.assay.benchmark;

import dev.assay.Assay;
import dev.assay.check.Verdict;
import dev.assay.source.SourceSpec;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A check of the listings, beside the same rules written by hand in Polars. */
record Checks(Data data, Stopwatch watch, Path scripts) {
  void besidePolars() {
    Stopwatch.heading("Check", "Assay, s", "Polars, s", "Ratio", "Same answer");
    Path checks = scripts.resolve("listings.checks.yaml");
    Path table = data.file("listings.csv");
    String[] script = {"python3", scripts.resolve("polars_check.py").toString(), table.toString()};
    double assay = watch.assay("check", checks.toString(), "--source", table.toString());
    double polars = watch.peer(script);
    Object same =
        Double.isNaN(polars)
            ? polars
            : watch.run(List.of(script)).lines().toList().equals(answer(checks, table));
    Stopwatch.row("listings.csv", assay, polars, assay / polars, same);
  }

  /** The verdict's rows and money, in the lines that the script prints. */
  private static List<String> answer(Path checks, Path table) {
    Verdict verdict;
    try (Assay assay = Assay.open()) {
      verdict = assay.check(checks, Optional.of(SourceSpec.of(table)), Optional.empty());
    }
    List<String> lines = new ArrayList<>();
    lines.add(line("all", verdict.rows(), verdict.measure().orElseThrow().money().amount()));
    verdict
        .reasons()
        .forEach(
            each -> lines.add(line(each.id(), each.rows(), each.money().orElseThrow().amount())));
    lines.add(
        line(
            "doubted",
            verdict.bridge().stream().mapToLong(Verdict.Step::rows).sum(),
            verdict.bridge().stream()
                .map(Verdict.Step::amount)
                .reduce(BigDecimal.ZERO, BigDecimal::add)));
    return lines.stream().sorted().toList();
  }

  private static String line(String name, long rows, BigDecimal money) {
    return name + " " + rows + " " + money.toBigIntegerExact();
  }
}
