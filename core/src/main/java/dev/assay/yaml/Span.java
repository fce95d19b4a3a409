package dev.assay.yaml;

/**
 * Where a node stands in its file's text, in chars.
 *
 * @param end just after its last character; trailing comments and blank lines are outside
 * @param flow whether it is written on one piece: brackets, braces, an alias or a scalar
 */
record Span(int start, int end, boolean flow) {}
