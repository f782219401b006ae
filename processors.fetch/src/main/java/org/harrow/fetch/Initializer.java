package org.harrow.fetch;

import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/** Tells NullAway that a service's {@code start} sets its fields before any other call. */
@Target(ElementType.METHOD)
public @interface Initializer {}
