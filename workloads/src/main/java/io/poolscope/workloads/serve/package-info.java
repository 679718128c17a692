/**
 * Programs for testing the endpoint and the files: they end in each way that a JVM can, and leave
 * something to record first.
 */
package io.poolscope.workloads.serve;
