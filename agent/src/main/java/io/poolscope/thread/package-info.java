/**
 * The agent's own threads and shutdown hooks, made so that they hold nothing of the host and never
 * keep it from exiting.
 */
package io.poolscope.thread;
