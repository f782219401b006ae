package org.harrow.fetch.net;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.harrow.api.plugin.Status;
import org.harrow.api.settings.Secret;
import org.harrow.api.settings.Setting;
import org.harrow.api.settings.SettingType;
import org.harrow.api.settings.Settings;
import org.harrow.fetch.FetchFault;
import org.harrow.fetch.Secrets;

/** The proxy that a request goes through. */
public record ProxyServer(Protocol protocol, String host, int port, String user, String password) {
    private static final Setting<Optional<ProxyServer>> URL = Setting.of(
                    "proxy.url",
                    SettingType.scalar("proxy URL", ProxyServer::parse).optional(),
                    "",
                    "A proxy for all requests, as http://HOST:PORT or socks5://HOST:PORT. It looks hosts up; Harrow does not.")
            // Whoever chooses the proxy is sent its password.
            .privileged();

    private static final Setting<String> USER =
            Setting.of("proxy.user", SettingType.TEXT, "", "The user name, if the proxy asks for one.");

    private static final Setting<Secret> PASSWORD = Setting.of(
                    "proxy.password", SettingType.SECRET, "", "The proxy's password, best as env:NAME or file:PATH.")
            .privileged();

    public static final List<Setting<?>> SETTINGS = List.of(URL, USER, PASSWORD);

    static final String REFUSED_LOGIN = "it wants a valid " + USER + " and " + PASSWORD;

    /** How the proxy is spoken to. */
    public enum Protocol {
        HTTP,
        SOCKS5
    }

    public static boolean isUsed(Settings settings) {
        return settings.get(URL).isPresent();
    }

    public static List<String> check(Settings settings, Path jobDirectory) {
        return Secrets.check(PASSWORD, Stream.of(settings.get(PASSWORD)), jobDirectory);
    }

    static Optional<ProxyServer> of(Settings settings, Secrets secrets) throws FetchFault {
        Optional<ProxyServer> named = settings.get(URL);
        if (named.isEmpty()) {
            return named;
        }
        String password = secrets.reveal(settings.get(PASSWORD));
        return named.map(
                proxy -> new ProxyServer(proxy.protocol, proxy.host, proxy.port, settings.get(USER), password));
    }

    /** The value of Proxy-Authorization. */
    public Optional<String> authorization() {
        return user.isEmpty() ? Optional.empty() : Optional.of(Secrets.basic(user, password));
    }

    /** For a proxy that has answered 407. */
    public FetchFault loginRefused() {
        return FetchFault.forNow(Status.CONNECT_FAILED, this + " refused the request: " + REFUSED_LOGIN);
    }

    @Override
    public String toString() {
        return "the proxy " + host + ":" + port;
    }

    private static ProxyServer parse(String text) {
        Matcher url = Pattern.compile("(?i)(?:(http|socks5h?)://)?([\\w.-]+|\\[[\\w:.]+]):(\\d{1,5})/?")
                .matcher(text.strip());
        if (!url.matches() || Integer.parseInt(url.group(3)) > 0xffff) {
            // The text is not quoted, since it may hold a password.
            throw new IllegalArgumentException(
                    "expected http://HOST:PORT or socks5://HOST:PORT; a login goes in proxy.user and proxy.password");
        }
        Protocol protocol =
                url.group(1) == null || url.group(1).equalsIgnoreCase("http") ? Protocol.HTTP : Protocol.SOCKS5;
        return new ProxyServer(protocol, url.group(2), Integer.parseInt(url.group(3)), "", "");
    }
}
