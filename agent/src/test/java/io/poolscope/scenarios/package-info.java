/**
 * Runs the demo's scenarios under the packaged agent, on both pools, and holds the findings against
 * what each scenario is known to do.
 */
package io.poolscope.scenarios;
