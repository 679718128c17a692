/**
 * The programs that the benchmarks fork. They know nothing of the agent, and measure themselves.
 */
package io.poolscope.benchmarks.programs;
