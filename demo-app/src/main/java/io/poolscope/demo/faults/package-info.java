/**
 * Small workloads that each have one thread-pool fault, with its cure beside it. A scenario takes
 * the cure when its run says so.
 */
package io.poolscope.demo.faults;
