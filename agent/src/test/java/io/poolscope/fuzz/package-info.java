/**
 * Jazzer targets for the code that reads what users type and save. benchmarks/fuzz runs them; the
 * build only compiles them.
 */
package io.poolscope.fuzz;
