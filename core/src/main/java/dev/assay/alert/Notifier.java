package dev.assay.alert;

import dev.assay.error.AssayException;
import dev.assay.session.Parameters;
import dev.assay.session.Session;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;

/**
 * Sends an alert to each channel that has not heard of its state yet. One that cannot be reached is
 * reported, and tried again at the next run.
 */
public final class Notifier {
  private static final List<Duration> PAUSES =
      List.of(Duration.ofMillis(500), Duration.ofSeconds(2));
  private static final Duration LONGEST_PAUSE = Duration.ofSeconds(30);

  private final Session session;
  private final AlertStates states;

  public Notifier(Session session) {
    this.session = session;
    states = new AlertStates(session.folder().workspace());
  }

  /** Says whether every channel now knows the state. {@code parameters} fill in the addresses. */
  public boolean send(Alert alert, List<Channel> channels, Parameters parameters) {
    String state = alert.isWell() ? "" : alert.state();
    Map<Channel, AlertStates.State> after = new LinkedHashMap<>();
    for (Channel channel : new LinkedHashSet<>(channels)) {
      String told = states.of(alert.name(), channel).told();
      Optional<String> problem;
      try {
        Sender sender = channel.open(parameters);
        problem = told.equals(state) ? Optional.empty() : deliver(sender, withoutSecrets(alert));
      } catch (AssayException e) {
        problem = Optional.of(e.problem());
      }
      String sentence = problem.map(why -> sentence(alert, channel, why)).orElse("");
      problem.ifPresent(why -> session.warn(sentence));
      after.put(channel, new AlertStates.State(problem.isEmpty() ? state : told, sentence));
    }
    states.replace(alert.name(), after);
    return after.values().stream().allMatch(each -> each.problem().isEmpty());
  }

  private static Optional<String> deliver(Sender sender, Alert alert) {
    try {
      for (int attempt = 0; ; attempt++) {
        Sender.Refusal refusal = sender.send(alert).orElse(null);
        if (refusal == null) {
          return Optional.empty();
        } else if (!refusal.mayPass() || attempt == PAUSES.size()) {
          String tries = attempt == 0 ? "" : ", in " + (attempt + 1) + " attempts";
          return Optional.of(refusal.problem() + tries + ". The next run tries again.");
        }
        Duration pause = refusal.retryAfter().orElse(PAUSES.get(attempt));
        Thread.sleep(Math.min(pause.toMillis(), LONGEST_PAUSE.toMillis()));
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return Optional.of("it was cancelled.");
    }
  }

  private Alert withoutSecrets(Alert alert) {
    UnaryOperator<String> mask = session.secrets()::mask;
    return new Alert(
        mask.apply(alert.name()),
        alert.job(),
        alert.status(),
        alert.day(),
        alert.lines().stream().map(mask).toList(),
        alert.reasons().stream()
            .map(
                each ->
                    new Alert.Item(
                        each.id(), each.isError(), mask.apply(each.words()), each.figures()))
            .toList());
  }

  private String sentence(Alert alert, Channel channel, String problem) {
    return session
        .secrets()
        .mask(
            "Alerts about "
                + alert.name()
                + " were not delivered to "
                + channel.service().key()
                + ": "
                + problem);
  }
}
