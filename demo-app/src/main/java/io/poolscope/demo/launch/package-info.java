/**
 * The demo's command line, and the catalogue that gives each scenario its name and says which
 * finding it should get.
 */
package io.poolscope.demo.launch;
