/**
 * Turns snapshots into findings. Each rule is one file and a pure function of the snapshot; only
 * {@link io.poolscope.diagnose.Diagnosis} remembers anything.
 */
package io.poolscope.diagnose;
