/**
 * The bundled thread pool: an executor that behaves as the JDK's does and is written to be read. It
 * has no dependencies and knows nothing of the agent.
 */
package io.poolscope.pool;
