/**
 * Workloads with nothing wrong. Most look like one of the faults at first sight, and must not be
 * taken for it.
 */
package io.poolscope.demo.healthy;
