/**
 * One class of ours in SLF4J's package, whose settings are package-private. Packaging relocates it
 * with the rest of SLF4J.
 */
package org.slf4j.simple;
