package dev.assay.connector.remote;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.connector.Connector;
import dev.assay.connector.FileConnector;
import dev.assay.connector.Target;
import dev.assay.connector.TargetSpec;
import dev.assay.error.AssayException;
import dev.assay.report.Addresses;
import dev.assay.session.Session;
import dev.assay.source.Source;
import dev.assay.source.SourceSpec;
import dev.assay.source.file.FileChoice;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.URI;
import java.nio.file.Path;
import java.util.Base64;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** One file at an http or https address. It comes in one response, so it is of one version. */
public final class WebConnector implements Connector {
  private static final int MOST_REDIRECTS = 10;
  private static final Set<Integer> REDIRECTS = Set.of(301, 302, 303, 307, 308);

  private final Session session;

  public WebConnector(Session session) {
    this.session = session;
  }

  @Override
  public boolean serves(SourceSpec spec) {
    return Addresses.scheme(spec.location()).filter(scheme -> scheme.matches("https?")).isPresent();
  }

  @Override
  public Optional<Source> open(SourceSpec spec) {
    session.engines().startEmbedded();
    URI address = parse(session.folder().allowAddress(spec.address()));
    Download download = new Download(session.scratch());
    Path copy =
        session
            .engines()
            .during(
                download,
                () ->
                    download.retrying(
                        spec.location(), () -> fetch(spec.location(), address, download)));
    // The query is left out of the file's name, whose ending may help to tell its format.
    String name = spec.location().replaceFirst("[?#].*", "");
    return Optional.of(
        new FileConnector(session).openCopies(spec, Map.of(name, copy), new FileChoice()));
  }

  private Path fetch(String name, URI first, Download download) throws IOException {
    URI address = first;
    for (int hop = 0; hop <= MOST_REDIRECTS; hop++) {
      boolean sameServer =
          address.getScheme().equals(first.getScheme())
              && address.getHost().equals(first.getHost())
              && address.getPort() == first.getPort();
      HttpURLConnection answer = WebRequest.send(address, sameServer ? login(first) : Map.of());
      int status = answer.getResponseCode();
      if (status == HttpURLConnection.HTTP_OK) {
        download.expect(answer.getContentLengthLong());
        return download.save(answer.getInputStream(), answer.getContentLengthLong());
      }
      String next = answer.getHeaderField("Location");
      answer.disconnect();
      if (!REDIRECTS.contains(status) || next == null) {
        throw new AssayException(
            "Cannot read "
                + name
                + ": the server answered "
                + status
                + ". Check the address, and that you may read it.");
      }
      address = redirected(name, address, next);
    }
    throw new AssayException(
        "Cannot read " + name + ": it redirects without end. Check the address.");
  }

  private URI redirected(String name, URI from, String location) {
    URI to = parse(from.resolve(escaped(location)).toString());
    if (from.getScheme().equals("https") && !to.getScheme().equals("https")) {
      throw new AssayException(
          name
              + " redirects to an address without TLS. If you trust it, name that address: "
              + Addresses.withoutSecrets(to.toString()));
    }
    session.folder().allowAddress(to.toString());
    return to;
  }

  private static Map<String, String> login(URI address) {
    String user = address.getUserInfo();
    return user == null
        ? Map.of()
        : Map.of(
            "Authorization", "Basic " + Base64.getEncoder().encodeToString(user.getBytes(UTF_8)));
  }

  private static URI parse(String address) {
    URI parsed = escaped(address);
    if (parsed.getHost() == null || !String.valueOf(parsed.getScheme()).matches("(?i)https?")) {
      throw malformed(address);
    }
    return parsed;
  }

  /** People paste addresses as a browser shows them, with spaces and accents. */
  private static URI escaped(String address) {
    try {
      return URI.create(
          URI.create(address.replace(" ", "%20").replace("|", "%7C")).toASCIIString());
    } catch (IllegalArgumentException e) {
      throw malformed(address);
    }
  }

  private static AssayException malformed(String address) {
    return new AssayException(
        Addresses.withoutSecrets(address) + " is not a web address. Check how it is written.");
  }

  @Override
  public Optional<String> version(SourceSpec spec) {
    return Optional.empty();
  }

  @Override
  public Optional<Target> target(TargetSpec spec) {
    return Optional.empty();
  }
}
