package dev.assay.connector.remote;

import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.URI;
import java.util.Map;

/**
 * A GET over HTTP. The JDK's newer client is slower to start, and cannot time out within a body.
 */
public final class WebRequest {
  private static final int CONNECT_MILLIS = 15_000;
  private static final int READ_MILLIS = 60_000;
  private static final int TOO_MANY_REQUESTS = 429;

  private WebRequest() {}

  /** The answer, whatever its status, unless that says to try again. No redirect is followed. */
  public static HttpURLConnection send(URI address, Map<String, String> headers)
      throws IOException {
    HttpURLConnection connection = (HttpURLConnection) address.toURL().openConnection();
    connection.setConnectTimeout(CONNECT_MILLIS);
    connection.setReadTimeout(READ_MILLIS);
    connection.setInstanceFollowRedirects(false);
    connection.setRequestProperty("Accept", "*/*");
    connection.setRequestProperty("User-Agent", "Assay");
    headers.forEach(connection::setRequestProperty);
    int status = connection.getResponseCode();
    if (status >= HttpURLConnection.HTTP_INTERNAL_ERROR || status == TOO_MANY_REQUESTS) {
      connection.disconnect();
      throw new IOException("the server answered " + status);
    }
    return connection;
  }
}
