/**
 * Immutable snapshots and events: the JSON format, which every view renders. Instants are epoch
 * milliseconds on a clock that never jumps, and null means "not observed".
 */
@Value.Style(
    jdkOnly = true,
    optionalAcceptNullable = true,
    allowedClasspathAnnotations = Override.class,
    forceJacksonPropertyNames = true)
package io.poolscope.model;

import org.immutables.value.Value;
