package io.poolscope.model;

/** How much a finding matters, least first. */
public enum Severity implements Labelled {
  INFO,
  WARNING,
  CRITICAL
}
