/**
 * The few lines that the agent writes to standard error, through an SLF4J that the host can neither
 * see nor configure.
 */
package io.poolscope.log;
