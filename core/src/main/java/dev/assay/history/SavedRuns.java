package dev.assay.history;

import dev.assay.alert.AlertStates;
import dev.assay.error.AssayException;
import dev.assay.session.Session;
import dev.assay.sql.tree.Schema;
import dev.assay.workspace.DatedNames;
import dev.assay.workspace.Runs;
import dev.assay.workspace.SavedRun;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds and deletes the runs of a workspace, by the names that people give them. */
public final class SavedRuns {
  /** The most that a history holds. */
  public static final int MOST_RUNS = 200;

  private final Session session;
  private final Runs runs;

  public SavedRuns(Session session) {
    this.session = session;
    runs =
        session
            .folder()
            .workspace()
            .orElseThrow(
                () ->
                    new AssayException(
                        "History is kept in a workspace, and there is none here. Run assay init."))
            .runs();
  }

  /**
   * {@code name} is a feed, a source or YAML file, or a column or rule; {@code subject} narrows it
   * to one of the last two.
   */
  public History history(Optional<String> name, Optional<String> subject) {
    Optional<String> stored = name.flatMap(this::resolve);
    Optional<String> about = subject.or(() -> name.filter(wanted -> stored.isEmpty()));
    List<SavedRun> found = runs.latest(stored.orElse(""), MOST_RUNS);
    List<Trend> all = Trends.of(found);
    List<Trend> trends =
        all.stream()
            .filter(trend -> about.map(wanted -> isAbout(trend, wanted)).orElse(true))
            .toList();
    if (about.isPresent() && trends.isEmpty()) {
      List<String> known =
          Stream.concat(feeds().stream(), all.stream().map(Trend::subject)).distinct().toList();
      throw new AssayException(
          "No saved run is of " + about.get() + "." + Schema.hint(about.get(), known));
    }
    Set<String> feeds = found.stream().map(SavedRun::feed).collect(Collectors.toSet());
    List<String> undelivered =
        new AlertStates(session.folder().workspace())
            .problems(feed -> name.isEmpty() || feeds.contains(feed));
    return new History(found, trends, name.isPresent() || subject.isPresent(), undelivered);
  }

  public List<String> feeds() {
    return runs.feeds();
  }

  public SavedRun find(long id) {
    return runs.find(id)
        .orElseThrow(
            () ->
                new AssayException("There is no saved run " + id + ". assay history lists them."));
  }

  /** Deletes the runs older than an age, but for the latest few of each feed, and says how many. */
  public int prune(Optional<String> name, Optional<Duration> olderThan, int kept) {
    // One day's file names its whole feed for a look, and only itself for a deletion.
    Optional<String> stored =
        name.map(this::pathOf)
            .filter(runs.names()::contains)
            .or(
                () ->
                    name.filter(wanted -> DatedNames.feedOf(wanted).equals(wanted))
                        .flatMap(this::resolve));
    if (name.isPresent() && stored.isEmpty()) {
      throw new AssayException("No saved run is of " + name.get() + ".");
    }
    Instant before = olderThan.map(session.now()::minus).orElse(session.now().plusSeconds(60));
    return runs.prune(stored.orElse(""), before, kept);
  }

  private static boolean isAbout(Trend trend, String wanted) {
    return trend.subject().equalsIgnoreCase(wanted) || trend.subject().endsWith(":" + wanted);
  }

  /** The feed or file that a name means: as it is, as one day's file, or by how it starts. */
  private Optional<String> resolve(String wanted) {
    List<String> known = Stream.concat(feeds().stream(), runs.names().stream()).toList();
    String path = pathOf(wanted);
    String quoted = Pattern.quote(wanted);
    Pattern alike =
        Pattern.compile("(.*/)?" + quoted + "([-_ ]?\\*.*|\\..*)?|.* \\(" + quoted + "\\)");
    return Stream.of(DatedNames.feedOf(path), path, DatedNames.feedOf(wanted), wanted)
        .filter(known::contains)
        .findFirst()
        .or(() -> known.stream().filter(alike.asMatchPredicate()).findFirst());
  }

  private String pathOf(String wanted) {
    return session.folder().nameOf(session.folder().directory().resolve(wanted));
  }
}
