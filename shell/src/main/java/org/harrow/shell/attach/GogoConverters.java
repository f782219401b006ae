package org.harrow.shell.attach;

import org.apache.felix.gogo.shell.Converters;
import org.apache.felix.service.command.Converter;
import org.osgi.framework.BundleContext;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;

/** Lets Felix's commands take a bundle by its number or its symbolic name. */
@Component(service = Converter.class)
public final class GogoConverters extends Converters {
    @Activate
    public GogoConverters(BundleContext context) {
        super(context);
    }
}
