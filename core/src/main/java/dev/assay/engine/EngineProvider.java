package dev.assay.engine;

/** Opens an engine that lives in another module. Found through {@link java.util.ServiceLoader}. */
public interface EngineProvider {
  /** The value of {@code --engine} that selects it. */
  String name();

  Engine open(EngineSettings settings);
}
