/**
 * The files that outlive the JVM, the dump and the journal: how they are written without troubling
 * the application, and how they are read back.
 */
package io.poolscope.store;
