package org.harrow.shell;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import org.harrow.api.control.Arguments;
import org.harrow.api.control.RefusedException;
import org.harrow.api.control.WebServer;
import org.harrow.api.settings.SettingType;
import org.harrow.shell.command.Services;
import org.harrow.shell.command.Syntax;

/** The part of {@code harrow serve} that opens the web console. */
final class WebFace {
    private WebFace() {}

    static Syntax withOptions(Syntax syntax) {
        return syntax.option(
                        "--port", "N", "The console's port; 0 takes any. Default: 8080, or 8443 with TLS, if free.")
                .option(
                        "--bind",
                        "ADDRESS",
                        "The address to listen on. Any but loopback turns TLS on. Default: 127.0.0.1")
                .option(
                        "--auth",
                        "USER:PASSWORD",
                        "Who may sign in; the password may be env:NAME or file:PATH. Default: admin, with a generated password.")
                .flag("--tls", "Use TLS on loopback too.")
                .option("--cert", "FILE", "A certificate chain as PEM, in place of a generated one. It turns TLS on.")
                .option("--key", "FILE", "Its private key as PEM, unless the certificate's file holds it.")
                .option("--hostname", "NAME", "A name under which clients reach this machine. Repeatable.");
    }

    /** Returns what to tell the operator. An installation may leave the console out. */
    static List<String> open(Services services, Path jobs, Arguments arguments) throws IOException {
        Optional<WebServer> server = services.find(WebServer.class);
        if (server.isEmpty()) {
            return List.of("There is no web console, since the installation's folder web does not have it.");
        }
        WebServer.Options options = new WebServer.Options(
                jobs,
                arguments.optional("bind"),
                port(arguments),
                arguments.optional("auth"),
                arguments.flag("tls"),
                arguments.optional("cert").map(arguments.workingDirectory()::resolve),
                arguments.optional("key").map(arguments.workingDirectory()::resolve),
                arguments.all("hostname"));
        return server.get().open(options);
    }

    private static OptionalInt port(Arguments arguments) {
        try {
            return arguments.optional("port").stream()
                    .mapToInt(SettingType.range(0, 65_535)::parse)
                    .findFirst();
        } catch (IllegalArgumentException e) {
            throw new RefusedException("--port: " + e.getMessage(), e);
        }
    }
}
