package org.harrow.fetch.http;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.regex.Pattern;
import org.harrow.api.plugin.Headers;
import org.harrow.api.settings.Secret;

/** Masks the secrets that a response's head can hold. Every other byte stays as it is. */
final class ResponseMask {
    private static final Pattern SESSION_FIELD = Pattern.compile(
            "(?imd)^((?:set-cookie2?[ \\t]*+:[ \\t]*+(?:[^=;\\r\\n]*+=)?+))(?:[^;\\r\\n]|\\r?\\n[ \\t])++"
                    + "|^(authentication-info[ \\t]*+:[ \\t]*+)[^\\r\\n]++");

    private static final Pattern USERINFO =
            Pattern.compile("(?imd)^((?:location|content-location|refresh)[ \\t]*+:[^/\\r\\n]*+//)[^/?#\\s]*@");

    private ResponseMask() {}

    /** @param signedIn whether the site's cookies are secrets */
    static byte[] apply(byte[] head, boolean signedIn) {
        String text = new String(head, ISO_8859_1);
        if (text.indexOf('@') >= 0) {
            text = USERINFO.matcher(text).replaceAll("$1" + Secret.MASK + "@");
        }
        return (signedIn ? maskSession(text) : text).getBytes(ISO_8859_1);
    }

    /** For what other processors see of a signed-in site. A Location keeps its userinfo, so that it can be followed. */
    static Headers apply(Headers headers) {
        return new Headers(headers.fields().stream()
                .map(field -> new Headers.Field(
                        field.name(),
                        maskSession(field.name() + ":" + field.value())
                                .substring(field.name().length() + 1)))
                .toList());
    }

    private static String maskSession(String text) {
        return SESSION_FIELD.matcher(text).replaceAll("$1$2" + Secret.MASK);
    }
}
