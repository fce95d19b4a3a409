package dev.assay.connector.remote;

/**
 * One version of a file that is elsewhere.
 *
 * @param key its name within its bucket
 * @param version what its store calls this state of it, such as an entity tag
 */
public record RemoteFile(String key, long bytes, String version) {}
