package dev.assay.source.feed;

import dev.assay.source.TextPart.CsvScan;
import java.util.List;
import java.util.Optional;

/**
 * One file of a feed.
 *
 * @param places for each column of the table, its place in a line, or -1
 * @param guard what must stop the scan, if the file is unchecked
 */
public record FeedFile(CsvScan scan, List<Integer> places, Optional<RowGuard> guard) {}
