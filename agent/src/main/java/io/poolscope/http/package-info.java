/**
 * The read-only endpoint: JSON, metrics, traces and the dashboard. Until the first request it is
 * one bound socket and one waiting thread.
 */
package io.poolscope.http;
