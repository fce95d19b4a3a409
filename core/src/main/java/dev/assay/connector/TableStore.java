package dev.assay.connector;

/** What an engine that can write tables of its own also implements. */
public interface TableStore {
  TableTarget target(String location);
}
