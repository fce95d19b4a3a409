package dev.assay.suite.writes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.Assay;
import dev.assay.destination.Publisher;
import dev.assay.engine.EngineException;
import dev.assay.error.AssayException;
import dev.assay.job.Job;
import dev.assay.recipe.RunOptions;
import dev.assay.recipe.RunResult;
import dev.assay.recipe.Runner;
import dev.assay.session.Session;
import dev.assay.suite.writes.BatchMaker.Drift;
import dev.assay.suite.writes.BatchMaker.Input;
import dev.assay.suite.writes.BatchMaker.Line;
import dev.assay.suite.writes.ModelPlace.Contents;
import dev.assay.suite.writes.ModelPlace.Trait;
import dev.assay.suite.writes.TableModel.Expected;
import dev.assay.suite.writes.TableModel.Policy;
import dev.assay.testing.Fixtures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Some loads of one destination, each checked against the model. */
final class WriteSequence {
  private static final List<String> MODES =
      List.of("append", "merge", "incremental", "incremental", "replace");
  private static final Contents NOTHING = new Contents(List.of(), List.of(), List.of(), List.of());

  private final Assay assay;
  private final Path folder;
  private final ModelPlace place;
  private final String name;
  private final Random random;
  private final Session session;
  private final Policy policy;
  private final TableModel model;
  private final BatchMaker maker;
  private final String stamp;
  private final List<Input> appended = new ArrayList<>();
  private final StringBuilder log = new StringBuilder();
  private Contents seen = NOTHING;

  WriteSequence(Assay assay, Session session, Path folder, ModelPlace place, int seed) {
    this.assay = assay;
    this.session = session;
    this.folder = folder;
    this.place = place;
    name = "t" + UUID.randomUUID().toString().replace("-", "");
    random = new Random(new SplittableRandom(seed).nextLong());
    String mode = MODES.get(seed % MODES.size());
    boolean keyed = mode.equals("merge") || seed % MODES.size() == 3;
    String late = List.of("reject", "reject", "load", "skip").get(random.nextInt(4));
    policy = new Policy(mode, keyed, 2 * random.nextInt(2), late, random.nextInt(3) > 0);
    model = new TableModel(policy);
    maker = new BatchMaker(random, place.kinds(), policy);
    stamp = List.of("", "", "CURRENT_TIMESTAMP()", "GENERATE_UUID()").get(random.nextInt(4));
  }

  /** The inputs and recipes so far. */
  String log() {
    return log.toString();
  }

  void run() throws IOException {
    for (int loads = 2 + random.nextInt(3); loads > 0; loads--) {
      Input input = nextInput();
      Path recipe = write(input);
      int fate = random.nextInt(8);
      if (fate == 0) {
        killBeforeSwaps(recipe);
        check(false);
      } else if (fate == 1) {
        killBetweenSwaps(recipe);
      }
      // A kill after the swaps shows as a rerun.
      for (int runs = fate == 2 ? 2 : 1; runs > 0; runs--) {
        load(input, recipe);
      }
      if (!seen.names().isEmpty() && random.nextInt(4) == 0) {
        place.restyle(folder, name);
        seen = place.read(assay, folder, name);
      }
    }
    try (Stream<Path> files = Files.list(folder)) {
      assertThat(files.map(file -> file.getFileName().toString()))
          .noneMatch(file -> file.contains(".assay-"));
    }
  }

  private Input nextInput() {
    if (!appended.isEmpty() && random.nextInt(4) == 0) {
      return maker.grown(appended.get(random.nextInt(appended.size())));
    }
    boolean fitted =
        !policy.mode().equals("replace") || place.traits().contains(Trait.KEEPS_DEFINITION);
    boolean hasNumbers = model.rows.stream().anyMatch(row -> row.containsKey(BatchMaker.NUMBER));
    return maker.next(
        fitted && hasNumbers && random.nextBoolean()
            ? Drift.values()[random.nextInt(Drift.values().length)]
            : Drift.NONE);
  }

  private Path write(Input input) {
    String keys = policy.keyed() ? ", key: [k]" : "";
    if (policy.mode().equals("incremental")) {
      keys += ", column: mark, lookback: " + policy.lookback() + ", late: " + policy.late();
    }
    String recipe =
        "assay: 1\nsource: in.csv\nsteps: %s\ndestination: {%s, mode: %s%s%s}\n%s"
            .formatted(
                maker.steps(input, stamp),
                place.entry(name),
                policy.mode(),
                keys,
                input.drift() == Drift.ADDED ? ", new_columns: add" : "",
                policy.hasRejects()
                    ? "rejects: {path: " + rejects().getFileName() + ", max: 100%}\n"
                    : "");
    log.append("\n")
        .append(input.drift())
        .append("\n")
        .append(BatchMaker.csv(input))
        .append(recipe);
    Fixtures.write(folder.resolve("in.csv"), BatchMaker.csv(input));
    return Fixtures.write(folder.resolve("r.yaml"), recipe);
  }

  private void load(Input input, Path recipe) throws IOException {
    Expected expected = expect(input);
    log.append(expected).append("\n");
    if (expected.stops()) {
      assertThatThrownBy(() -> assay.run(recipe))
          .isInstanceOf(AssayException.class)
          .isNotInstanceOf(EngineException.class)
          .hasMessageFindingMatch("no longer fits|Nothing was published");
      check(false);
      return;
    }
    RunResult result = assay.run(recipe);
    Publisher.Outcome outcome = result.destination();
    assertThat(
            new Expected(
                false,
                (int) outcome.inserted(),
                (int) outcome.updated(),
                (int) outcome.skipped(),
                (int) result.rowsRejected()))
        .isEqualTo(expected);
    assertThat(result.rowsIn()).isEqualTo(result.rowsOut() + result.rowsRejected());
    assertThat(outcome.rows()).isEqualTo(model.rows.size());
    if (model.columns.containsAll(input.columns().keySet())) {
      maker.columns = input.columns();
    }
    if (policy.mode().equals("append") && expected.inserted() > 0) {
      appended.add(input);
    }
    check(true);
  }

  private Expected expect(Input input) {
    List<Map<String, String>> rows = valid(input).stream().map(line -> row(line, input)).toList();
    boolean misfits =
        switch (input.drift()) {
          case ADDED_UNASKED, DROPPED -> true;
          case WRONG_TYPE -> !rows.isEmpty();
          case FRACTION -> !rows.isEmpty() && !place.traits().contains(Trait.UNTYPED);
          case NONE, SHUFFLED, EMPTIED, WHOLE_FLOATS, ADDED -> false;
        };
    boolean repeats =
        appended.stream().anyMatch(earlier -> !Collections.disjoint(valid(earlier), valid(input)));
    if (misfits || repeats) {
      return Expected.STOP;
    }
    List<Object> invalid = new ArrayList<>();
    for (int i = 0; i < input.lines().size(); i++) {
      Line line = input.lines().get(i);
      if (!line.valid()) {
        invalid.add(
            List.of(line, input.columns().keySet(), policy.mode().equals("append") ? i : 0));
      }
    }
    return model.load(List.copyOf(input.columns().keySet()), rows, invalid);
  }

  private static List<Line> valid(Input input) {
    return input.lines().stream().filter(Line::valid).toList();
  }

  private Map<String, String> row(Line line, Input input) {
    Map<String, String> row = new HashMap<>();
    line.values()
        .forEach(
            (column, value) ->
                put(row, column, input.columns().get(column), value.text(), input.drift()));
    return row;
  }

  private void put(
      Map<String, String> row, String column, ModelType kind, String text, Drift drift) {
    boolean isNull =
        text == null
            || (text.isEmpty() && place.traits().contains(Trait.EMPTY_TEXT_IS_NULL))
            || (kind == ModelType.ARRAY
                && text.equals("[]")
                && place.traits().contains(Trait.NULL_ARRAY_IS_EMPTY));
    if (!isNull) {
      row.put(column, drift == Drift.WRONG_TYPE ? text : kind.plain(text));
    }
  }

  /** Runs all that comes before the swaps. */
  private void killBeforeSwaps(Path recipe) {
    log.append("killed before the swaps\n");
    Job job = Job.start(session);
    try {
      job.prepare(() -> new Runner(job).run(recipe, RunOptions.DEFAULT)).close();
    } catch (AssayException e) {
      // The run that follows must stop as well.
    }
  }

  private void killBetweenSwaps(Path recipe) throws IOException {
    Optional<Path> file = place.file(folder, name).filter(Files::exists);
    if (file.isEmpty()) {
      return;
    }
    byte[] before = Files.readAllBytes(file.get());
    log.append("killed between the swaps\n");
    try {
      assay.run(recipe);
    } catch (AssayException e) {
      // The run that follows must stop as well.
    }
    // No process has this number.
    Files.move(file.get(), folder.resolve("." + name + ".assay-999999999-1.tmp"));
    Files.write(file.get(), before);
  }

  private void check(boolean written) throws IOException {
    if (model.columns.isEmpty()) {
      place.file(folder, name).ifPresent(file -> assertThat(file).doesNotExist());
      return;
    }
    Contents now = place.read(assay, folder, name);
    List<Map<String, String>> rows = new ArrayList<>();
    for (List<String> cells : now.rows()) {
      Map<String, String> row = new HashMap<>();
      maker.columns.forEach(
          (column, kind) -> put(row, column, kind, cell(now, cells, column), Drift.NONE));
      rows.add(row);
    }
    if (place.traits().contains(Trait.ORDERED)) {
      assertThat(rows).isEqualTo(model.rows);
    } else {
      assertThat(rows).containsExactlyInAnyOrderElementsOf(model.rows);
    }
    for (int i = 0; i < now.types().size(); i++) {
      ModelType kind = maker.columns.get(now.names().get(i));
      assertThat(now.types().get(i)).isEqualTo(kind == null ? now.types().get(i) : kind.name());
    }
    if (!written || !policy.mode().equals("replace")) {
      checkUntouched(now, written ? model.replaced : Set.of());
    }
    assertThat(countRejects()).as("rejects").isEqualTo(model.rejects.size());
    seen = now;
  }

  /** Rows that were not replaced have the cells that they had, load times too, and their bytes. */
  private void checkUntouched(Contents now, Set<Integer> replaced) {
    int width = seen.names().size();
    assertThat(now.names().subList(0, width)).isEqualTo(seen.names());
    for (int i = 0; i < seen.rows().size() && place.traits().contains(Trait.ORDERED); i++) {
      if (!replaced.contains(i)) {
        assertThat(now.rows().get(i).subList(0, width)).isEqualTo(seen.rows().get(i));
        if (!seen.bytes().isEmpty()) {
          String old = seen.bytes().get(i);
          String padding = now.names().size() > width ? "[,\t]?" : "";
          assertThat(now.bytes().get(i)).matches(Pattern.quote(old) + padding);
        }
      }
    }
  }

  private static String cell(Contents contents, List<String> cells, String column) {
    int position = contents.names().indexOf(column);
    return position < 0 ? null : cells.get(position);
  }

  private long countRejects() throws IOException {
    return Files.exists(rejects()) ? FilePlace.CSV.read(rejects()).rows().size() : 0;
  }

  private Path rejects() {
    return folder.resolve(name + "_rejects.csv");
  }
}
