/**
 * Wires the parts together when the agent is loaded, and takes them apart on detach. It runs before
 * the application's main, so it loads as little as it can.
 */
package io.poolscope.agent;
