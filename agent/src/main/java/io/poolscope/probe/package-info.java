/**
 * One probe per pool family: where its hooks go, and what they mean. A probe translates a family's
 * internals into calls on the records.
 */
package io.poolscope.probe;
