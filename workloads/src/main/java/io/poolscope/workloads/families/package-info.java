/**
 * Programs that drive other projects' pools and keep their own counts. The tests put a version of
 * each library on the class path.
 */
package io.poolscope.workloads.families;
