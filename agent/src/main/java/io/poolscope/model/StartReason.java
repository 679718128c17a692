package io.poolscope.model;

/** Why a worker started. */
public enum StartReason implements Labelled {
  CORE,
  OVERFLOW,
  PRESTART,
  RESIZE,
  RESCUE,
  REPLACEMENT,
  COMPENSATION,
  ADOPTED
}
