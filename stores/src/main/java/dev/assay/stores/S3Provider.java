package dev.assay.stores;

import dev.assay.connector.remote.Bucket;
import java.util.Map;

/** Opens buckets of S3. It is apart from the client, so that finding it loads none of that. */
public final class S3Provider implements Bucket.Provider {
  @Override
  public boolean serves(String scheme) {
    return scheme.equals("s3") || scheme.equals("s3a");
  }

  @Override
  public Bucket open(String name, Map<String, String> environment) {
    return new S3Bucket(name, S3Clients.of(environment));
  }
}
