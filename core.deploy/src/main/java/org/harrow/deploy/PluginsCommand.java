package org.harrow.deploy;

import java.util.List;
import org.harrow.api.control.Arguments;
import org.harrow.api.control.Command;
import org.harrow.api.control.Plugins;
import org.harrow.api.control.Result;
import org.harrow.api.control.Usage;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** {@code plugins}: what the watched folder holds. */
@Component
public final class PluginsCommand implements Command {
    private final Plugins plugins;

    @Activate
    public PluginsCommand(@Reference Plugins plugins) {
        this.plugins = plugins;
    }

    @Override
    public Usage usage() {
        return Usage.of("plugins", "List the files in the plug-ins folder, with the reason that any is not active.");
    }

    @Override
    public Result run(Arguments arguments) {
        List<List<Object>> rows = plugins.list().stream()
                .map(plugin -> List.<Object>of(
                        String.valueOf(plugin.file().getFileName()),
                        plugin.symbolicName(),
                        plugin.version(),
                        plugin.problem().isEmpty(),
                        plugin.problem()))
                .toList();
        return Result.of(new Result.Table("plugins", List.of("file", "bundle", "version", "active", "problem"), rows));
    }
}
