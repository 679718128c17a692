package io.poolscope.executor;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Runs a test on each JDK with each of the two pools. */
@Retention(RetentionPolicy.RUNTIME)
@ParameterizedTest(name = "{0} {1}")
@CsvSource({
  "JDK8,jdk",
  "JDK8,bundled",
  "JDK11,jdk",
  "JDK11,bundled",
  "JDK17,jdk",
  "JDK17,bundled",
  "JDK21,jdk",
  "JDK21,bundled",
  "JDK25,jdk",
  "JDK25,bundled"
})
@interface Everywhere {}
