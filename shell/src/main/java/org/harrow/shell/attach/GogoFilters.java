package org.harrow.shell.attach;

import org.apache.felix.gogo.shell.Posix;
import org.osgi.service.component.annotations.Component;

/** Gogo's commands for pipelines. */
@Component(
        service = GogoFilters.class,
        property = {
            "osgi.command.scope=gogo",
            "osgi.command.function=cat",
            "osgi.command.function=echo",
            "osgi.command.function=grep"
        })
public final class GogoFilters extends Posix {}
