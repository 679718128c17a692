/**
 * Programs that start without the agent, for the command line to attach to. They answer questions
 * about themselves on standard input.
 */
package io.poolscope.workloads.cli;
