/**
 * A shop on Spring Boot that uses threads in the usual ways, and knows nothing of the agent. With
 * shop.faults=true it has churn, a leak and a starved pool.
 */
package io.poolscope.shop;
