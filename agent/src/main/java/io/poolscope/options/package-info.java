/**
 * The agent's options, from its arguments, system properties and the environment. This runs before
 * main, so it avoids lambdas, regular expressions and all else that is slow to load.
 */
package io.poolscope.options;
