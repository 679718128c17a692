/**
 * Per-pool and per-worker state, written by the application's threads. Nothing here blocks, does
 * I/O, runs application code or keeps an application's object beyond its use.
 */
package io.poolscope.record;
