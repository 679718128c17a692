/**
 * The command line: a class for each verb, and the ways to reach a recording, be it in a local JVM,
 * behind a URL or in a file. It runs in a JVM of its own, never in the application's.
 */
package io.poolscope.cli;
