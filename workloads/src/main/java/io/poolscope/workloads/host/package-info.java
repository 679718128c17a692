/**
 * Applications that have been hard on other agents: each does something that an agent could spoil,
 * and prints what it saw.
 */
package io.poolscope.workloads.host;
