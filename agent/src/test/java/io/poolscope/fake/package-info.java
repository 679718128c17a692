/**
 * Made-up pools and a recording that a test fills by hand, for the code that only passes the model
 * on.
 */
package io.poolscope.fake;
