/**
 * Applies a probe's hooks to class bytes, and gives woven code a bridge to call. Nothing outside
 * this package needs to know bytecode.
 */
package io.poolscope.weave;
