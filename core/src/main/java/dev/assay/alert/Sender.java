package dev.assay.alert;

import java.time.Duration;
import java.util.Optional;

/** Delivers alerts to one address. */
interface Sender {
  /** Why an attempt failed, in words that hold no address. */
  record Refusal(String problem, boolean mayPass, Optional<Duration> retryAfter) {
    static Optional<Refusal> of(String problem, boolean mayPass) {
      return Optional.of(new Refusal(problem, mayPass, Optional.empty()));
    }
  }

  Duration TIMEOUT = Duration.ofSeconds(10);

  /** Makes one attempt. */
  Optional<Refusal> send(Alert alert) throws InterruptedException;
}
