package dev.assay.studio.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.javalin.http.Context;
import io.javalin.http.ForbiddenResponse;
import io.javalin.http.HandlerType;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Lets in only the browser that was given the token, and only from the studio's own pages. */
public final class AccessControl {
  private static final String POLICY =
      "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'";
  private final String token = secret();

  public String token() {
    return token;
  }

  public void admit(Context request) {
    request
        .header("Content-Security-Policy", POLICY)
        .header("X-Content-Type-Options", "nosniff")
        .header("Referrer-Policy", "same-origin")
        .header("Cross-Origin-Resource-Policy", "same-origin")
        .header("Cache-Control", "no-store");
    int port = request.req().getLocalPort();
    String host = request.header("Host");
    String origin = request.header("Origin");
    boolean ownHost = ("127.0.0.1:" + port).equals(host) || ("localhost:" + port).equals(host);
    boolean ownOrigin =
        origin == null ? request.method().equals(HandlerType.GET) : origin.equals("http://" + host);
    // Cookies ignore ports, so a page on another local port would send ours along.
    boolean ownPage =
        Set.of("same-origin", "none")
            .contains(requireNonNullElse(request.header("Sec-Fetch-Site"), "none"));
    String cookie = "assay_" + port;
    if (ownHost && ownOrigin && isToken(request.queryParam("token"))) {
      String query = requireNonNullElse(request.queryString(), "").replaceFirst("&?token=\\w+", "");
      request
          .header("Set-Cookie", cookie + "=" + token + "; Path=/; HttpOnly; SameSite=Strict")
          .redirect(request.path().replaceFirst("^/+", "/") + (query.isEmpty() ? "" : "?" + query));
      request.skipRemainingHandlers();
    } else if (!ownHost || !ownOrigin || !ownPage || !isToken(request.cookie(cookie))) {
      throw new ForbiddenResponse("Open the address that assay studio printed.");
    }
  }

  private boolean isToken(@Nullable String given) {
    return given != null && MessageDigest.isEqual(given.getBytes(UTF_8), token.getBytes(UTF_8));
  }

  private static String secret() {
    byte[] bytes = new byte[24];
    new java.security.SecureRandom().nextBytes(bytes);
    return HexFormat.of().formatHex(bytes);
  }
}
