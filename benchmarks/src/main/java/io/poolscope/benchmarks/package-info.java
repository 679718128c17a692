/**
 * Runs each comparison: the sides take turns in forked JVMs, and every figure comes with its
 * spread. The programs that they run are in the package below this one.
 */
package io.poolscope.benchmarks;
