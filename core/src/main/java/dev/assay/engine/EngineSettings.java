package dev.assay.engine;

import dev.assay.sql.tree.Query;
import java.nio.file.Path;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.Consumer;

/**
 * What an engine is opened with.
 *
 * @param memory the bytes that the whole process may use
 * @param maxBytes the budget of billed bytes, for all queries together
 * @param options settings that one engine understands, named as their flags without the dashes
 * @param watcher is shown each query before it runs
 * @param scratch a private folder that is removed after the engine closes
 */
public record EngineSettings(
    OptionalLong memory,
    OptionalLong maxBytes,
    Map<String, String> options,
    Path scratch,
    Consumer<String> notices,
    Consumer<Query> watcher) {}
