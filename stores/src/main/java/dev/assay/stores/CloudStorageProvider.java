package dev.assay.stores;

import com.google.auth.oauth2.GoogleCredentials;
import dev.assay.connector.remote.Bucket;
import dev.assay.error.AssayException;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;

/** Opens buckets of Cloud Storage, with Google's default credentials if there are any. */
public final class CloudStorageProvider implements Bucket.Provider {
  private static final String READ_ONLY = "https://www.googleapis.com/auth/devstorage.read_only";

  @Override
  public boolean serves(String scheme) {
    return scheme.equals("gs");
  }

  @Override
  public Bucket open(String name, Map<String, String> environment) {
    String emulator = environment.get("STORAGE_EMULATOR_HOST");
    if (emulator != null) {
      return new CloudStorageBucket(
          emulator.contains("://") ? emulator : "http://" + emulator, name, Optional.empty());
    }
    return new CloudStorageBucket("https://storage.googleapis.com", name, credentials(environment));
  }

  private static Optional<GoogleCredentials> credentials(Map<String, String> environment) {
    try {
      return Optional.of(GoogleCredentials.getApplicationDefault().createScoped(READ_ONLY));
    } catch (IOException e) {
      if (environment.containsKey("GOOGLE_APPLICATION_CREDENTIALS")) {
        throw new AssayException(
            "Cannot read the file of GOOGLE_APPLICATION_CREDENTIALS. Check it.", e);
      }
      // Public objects need none.
      return Optional.empty();
    }
  }
}
