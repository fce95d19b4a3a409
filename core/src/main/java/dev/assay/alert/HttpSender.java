package dev.assay.alert;

import dev.assay.error.AssayException;
import dev.assay.report.Figures;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import javax.net.ssl.SSLException;

/** Posts an alert as JSON. */
record HttpSender(Service service, URI address) implements Sender {
  /** The address is a secret, so no message repeats it. */
  static URI url(String text) {
    try {
      URI url = new URI(text.strip());
      if (url.getHost() != null
          && Set.of("http", "https").contains(String.valueOf(url.getScheme()))) {
        return url;
      }
    } catch (URISyntaxException e) {
      throw new AssayException("The address is not a URL: " + e.getReason() + ".");
    }
    throw new AssayException("The address must start with https:// or http://, and name a host.");
  }

  @Override
  public Optional<Refusal> send(Alert alert) throws InterruptedException {
    HttpRequest request =
        HttpRequest.newBuilder(address)
            .version(HttpClient.Version.HTTP_1_1)
            .header("Content-Type", "application/json; charset=UTF-8")
            .POST(HttpRequest.BodyPublishers.ofString(service.payload(alert).toString()))
            .build();
    CompletableFuture<HttpResponse<Void>> answer =
        HttpClient.newHttpClient().sendAsync(request, HttpResponse.BodyHandlers.discarding());
    try {
      return refusal(answer.get(TIMEOUT.toSeconds(), TimeUnit.SECONDS));
    } catch (ExecutionException e) {
      boolean untrusted = e.getCause() instanceof SSLException;
      return Refusal.of(
          untrusted ? "no secure connection could be made" : "it could not be reached", !untrusted);
    } catch (TimeoutException e) {
      return Refusal.of("it gave no answer in " + Figures.duration(TIMEOUT), true);
    } finally {
      answer.cancel(true);
    }
  }

  private static Optional<Refusal> refusal(HttpResponse<Void> response) {
    int code = response.statusCode();
    if (code / 100 == 2) {
      return Optional.empty();
    }
    Optional<Duration> retryAfter =
        response
            .headers()
            .firstValue("Retry-After")
            .filter(seconds -> seconds.matches("\\d{1,6}"))
            .map(seconds -> Duration.ofSeconds(Long.parseLong(seconds)));
    return Optional.of(
        new Refusal("it answered " + code, code == 408 || code == 429 || code >= 500, retryAfter));
  }
}
