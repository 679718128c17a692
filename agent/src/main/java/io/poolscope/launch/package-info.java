/**
 * The entry points and the isolating class loader. This is all of Poolscope that the application's
 * class loaders can see.
 */
package io.poolscope.launch;
