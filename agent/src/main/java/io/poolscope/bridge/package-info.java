/**
 * The one class that woven code calls. The build moves it into {@code java.util.concurrent}, where
 * every class loader finds it.
 */
package io.poolscope.bridge;
