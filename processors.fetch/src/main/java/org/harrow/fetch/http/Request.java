package org.harrow.fetch.http;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.apache.hc.core5.http.HttpVersion;
import org.apache.hc.core5.http.message.BasicHeader;
import org.apache.hc.core5.http.message.BasicLineFormatter;
import org.apache.hc.core5.http.message.RequestLine;
import org.apache.hc.core5.util.CharArrayBuffer;
import org.harrow.fetch.Masked;

/** A request in two forms: the one that is sent, and the one that is archived, with its secrets masked. */
final class Request {
    private record Field(String name, Masked value) {}

    private final String target;
    private final String method;
    private final Optional<Masked> body;
    private final Map<String, Field> fields = new LinkedHashMap<>();

    /** Each char of the body is one byte. */
    Request(String method, String target, Optional<Masked> body) {
        this.method = method;
        this.target = target;
        this.body = body;
    }

    String method() {
        return method;
    }

    /** Replaces any header of that name; an empty value only removes it. */
    void set(String name, Masked value) {
        String key = name.toLowerCase(Locale.ROOT);
        if (value.real().isEmpty()) {
            fields.remove(key);
        } else {
            fields.put(key, new Field(name, value));
        }
    }

    void set(String name, String value) {
        set(name, Masked.open(value));
    }

    boolean hasSecrets() {
        return body.filter(Masked::isSecret).isPresent()
                || fields.values().stream().anyMatch(field -> field.value.isSecret());
    }

    byte[] sent() {
        return format(Masked::real);
    }

    byte[] archived() {
        return format(Masked::shown);
    }

    /** The formatter turns line breaks in a value into spaces. */
    private byte[] format(Function<Masked, String> version) {
        CharArrayBuffer text = new CharArrayBuffer(512);
        BasicLineFormatter.INSTANCE.formatRequestLine(text, new RequestLine(method(), target, HttpVersion.HTTP_1_1));
        for (Field field : fields.values()) {
            text.append("\r\n");
            BasicLineFormatter.INSTANCE.formatHeader(text, new BasicHeader(field.name, version.apply(field.value)));
        }
        String content = body.map(version).orElse("");
        if (body.isPresent()) {
            text.append("\r\nContent-Length: " + content.length());
        }
        text.append("\r\n\r\n");
        text.append(content);
        return text.toString().getBytes(ISO_8859_1);
    }
}
