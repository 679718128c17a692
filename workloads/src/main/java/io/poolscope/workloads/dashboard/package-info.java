/**
 * The application behind the dashboard's browser tests. Its pools change only when a test says so,
 * which lets the tests expect exact text.
 */
package io.poolscope.workloads.dashboard;
