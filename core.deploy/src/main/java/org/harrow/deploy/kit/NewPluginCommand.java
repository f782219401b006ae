package org.harrow.deploy.kit;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.Locale;
import java.util.stream.Stream;
import org.harrow.api.control.Arguments;
import org.harrow.api.control.Command;
import org.harrow.api.control.RefusedException;
import org.harrow.api.control.Result;
import org.harrow.api.control.Usage;
import org.harrow.api.control.Usage.Kind;
import org.harrow.api.settings.SettingType;
import org.osgi.framework.BundleContext;
import org.osgi.framework.InvalidSyntaxException;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;

/** {@code plugin new KIND DIR}: writes a standalone project for one plug-in, named after its folder. */
@Component
public final class NewPluginCommand implements Command {
    private final BundleContext context;

    @Activate
    public NewPluginCommand(BundleContext context) {
        this.context = context;
    }

    @Override
    public Usage usage() {
        return Usage.of("plugin", "Start an extension: write a small Maven project that builds a plug-in.")
                .with(Kind.REQUIRED, "new", "The word 'new'.")
                .with(Kind.REQUIRED, "kind", "One of extractor, processor, rule and seeds.")
                .with(Kind.REQUIRED, "dir", "A new or empty folder. Its name becomes the plug-in's.");
    }

    @Override
    public Result run(Arguments arguments) throws IOException {
        if (!arguments.required("new").equals("new")) {
            throw new RefusedException("the command is: plugin new extractor|processor|rule|seeds DIR");
        }
        Template template = template(arguments.required("kind"));
        Path directory = arguments.path("dir").toAbsolutePath().normalize();
        String name = nameFor(directory);
        requireVacant(directory);
        template.write(directory, name, Path.of(context.getProperty("harrow.home")));
        return Result.of(
                new Result.Message(
                        "Wrote the plug-in " + name + "; its code is in " + directory.resolve(template.sourceFile())),
                new Result.Message("Run 'mvn package' in " + directory + ", then copy target/" + name
                        + ".jar into the plug-ins folder."));
    }

    private static Template template(String kind) {
        try {
            return SettingType.choice(Template.class).parse(kind);
        } catch (IllegalArgumentException e) {
            throw new RefusedException("kind of plug-in: " + e.getMessage(), e);
        }
    }

    private String nameFor(Path directory) {
        String name = Normalizer.normalize(String.valueOf(directory.getFileName()), Normalizer.Form.NFD)
                .toLowerCase(Locale.ROOT)
                .replaceAll("\\p{M}", "")
                .replaceAll("[^a-z0-9]+", "-")
                .replaceAll("^-|-$", "");
        if (name.isEmpty()) {
            throw new RefusedException("the folder's name becomes the plug-in's, so it needs some of a-z and 0-9");
        }
        if (name.equals("default") || isTaken(name)) {
            throw new RefusedException("the name " + name + " is taken in Harrow; choose another for the folder");
        }
        return name;
    }

    private boolean isTaken(String name) {
        try {
            return context.getAllServiceReferences(null, "(harrow.name=" + name + ")") != null;
        } catch (InvalidSyntaxException e) {
            throw new IllegalArgumentException(name, e);
        }
    }

    private static void requireVacant(Path directory) throws IOException {
        if (Files.isDirectory(directory)) {
            try (Stream<Path> files = Files.list(directory)) {
                if (files.anyMatch(file -> !file.endsWith(".git"))) {
                    throw new RefusedException(directory + " is not empty; name a new folder");
                }
            }
        } else if (Files.exists(directory)) {
            throw new RefusedException(directory + " is a file; name a new folder");
        }
    }
}
