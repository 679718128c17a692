/**
 * Forks JVMs with the packaged jar and talks to them the way that a user does. Shared by all
 * integration tests.
 */
package io.poolscope.harness;
