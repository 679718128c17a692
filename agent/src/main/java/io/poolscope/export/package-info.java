/**
 * Renderings of the model: JSON, Prometheus text, traces and plain text. Each is a function of a
 * snapshot, so a live JVM and a saved file look the same.
 */
package io.poolscope.export;
