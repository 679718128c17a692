/**
 * What every scenario is built from: its run, and the seam that makes either the JDK's pool or the
 * bundled one from the same settings.
 */
package io.poolscope.demo;
