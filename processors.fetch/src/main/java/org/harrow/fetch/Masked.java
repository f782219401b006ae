package org.harrow.fetch;

import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.harrow.api.settings.Secret;

/** Text as it is sent, and as it may be shown. */
public record Masked(String real, String shown) {
    public static Masked open(String text) {
        return new Masked(text, text);
    }

    public static Masked secret(String text) {
        return new Masked(text, Secret.MASK);
    }

    /** An Authorization value, of which only the scheme is shown. */
    public static Masked authorization(String value) {
        return new Masked(value, value.substring(0, value.indexOf(' ') + 1) + Secret.MASK);
    }

    /** The pairs as {@code name=value}, between separators. */
    public static Masked join(List<Map.Entry<String, Masked>> pairs, String separator) {
        StringJoiner real = new StringJoiner(separator);
        StringJoiner shown = new StringJoiner(separator);
        for (Map.Entry<String, Masked> pair : pairs) {
            String name = pair.getKey().isEmpty() ? "" : pair.getKey() + "=";
            real.add(name + pair.getValue().real);
            shown.add(name + pair.getValue().shown);
        }
        return new Masked(real.toString(), shown.toString());
    }

    public boolean isSecret() {
        return !real.equals(shown);
    }

    @Override
    public String toString() {
        return shown;
    }
}
