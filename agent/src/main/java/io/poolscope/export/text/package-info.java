/**
 * The model as lines for a terminal: the overview, the report and the workers' lives. Our own text
 * is ASCII, and the host's passes through {@link io.poolscope.export.text.Cells} on its way in.
 */
package io.poolscope.export.text;
