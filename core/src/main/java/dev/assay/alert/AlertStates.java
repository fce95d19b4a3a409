package dev.assay.alert;

import dev.assay.report.Json;
import dev.assay.workspace.Workspace;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/** What each channel was last told about each job, as a workspace remembers it. */
public final class AlertStates {
  private static final String AREA = "alerts";

  /**
   * One channel of one job.
   *
   * @param told the state of the last alert that arrived; empty while all is well
   * @param problem why the last attempt failed, or empty
   */
  record State(String told, String problem) {
    static final State QUIET = new State("", "");
  }

  private final Optional<Workspace> workspace;

  /** Without a workspace nothing is remembered, so every failure is news. */
  public AlertStates(Optional<Workspace> workspace) {
    this.workspace = workspace;
  }

  /** The deliveries that failed when they were last tried, for the jobs that pass a test. */
  public List<String> problems(Predicate<String> isWanted) {
    return entries().values().stream()
        .filter(entry -> isWanted.test(entry.get("name").asText()))
        .map(entry -> entry.get("problem").asText())
        .filter(problem -> !problem.isEmpty())
        .toList();
  }

  State of(String name, Channel channel) {
    Json entry = entries().getOrDefault(key(name, channel), Json.NULL);
    return new State(entry.get("told").asText(), entry.get("problem").asText());
  }

  /** Replaces all that is known of a job, which forgets the channels that it no longer has. */
  void replace(String name, Map<Channel, State> states) {
    if (workspace.isEmpty()) {
      return;
    }
    Map<String, Json> stale = new HashMap<>(entries());
    states.forEach(
        (channel, state) -> {
          if (!state.equals(State.QUIET)) {
            Json entry =
                Json.object()
                    .put("name", name)
                    .put("told", state.told())
                    .put("problem", state.problem());
            workspace.get().put(AREA, key(name, channel), entry);
            stale.remove(key(name, channel));
          }
        });
    stale.values().removeIf(entry -> !entry.get("name").asText().equals(name));
    stale.keySet().forEach(key -> workspace.get().remove(AREA, key));
  }

  private Map<String, Json> entries() {
    return workspace.map(found -> found.entries(AREA)).orElse(Map.of());
  }

  private static String key(String name, Channel channel) {
    return name + " " + channel.key();
  }
}
