package org.harrow.heritrix.translate;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.harrow.api.plugin.Identity;
import org.harrow.heritrix.beans.Bean;
import org.harrow.heritrix.beans.Property;

/** The mappings that take more than a line. */
final class Conversions {
    private static final Map<String, String> CANONICALIZERS = Map.of(
            "LowercaseRule", "lowercase",
            "StripWWWRule", "strip-www",
            "StripWWWNRule", "strip-www-n",
            "StripSessionIDs", "strip-session-ids",
            "StripSessionCFIDs", "strip-session-cfids",
            "StripExtraSlashes", "strip-extra-slashes",
            "FixupQueryString", "fix-query");

    private static final List<String> RECORD_BUILDERS = List.of(
            "HttpResponseRecordBuilder",
            "HttpRequestRecordBuilder",
            "MetadataRecordBuilder",
            "DnsResponseRecordBuilder");

    private static final Pattern PRODUCT_TOKEN = Pattern.compile("[a-z][a-z0-9._-]+");

    private Conversions() {}

    static String contact(Property property) {
        if (!property.text().matches("(?i)https?://.+")) {
            throw new IllegalArgumentException(
                    "give the http or https URL of a page that tells site owners who is crawling");
        }
        return property.text();
    }

    static void userAgent(Bean bean, Property property, Draft draft) {
        String agent = property.text()
                .replace("@VERSION@", Identity.VERSION)
                .replace("@OPERATOR_CONTACT_URL@", bean.text("operatorContactUrl", ""));
        draft.set("user-agent", agent, property.line());
        // Heritrix obeys the group whose name occurs in the header.
        List<String> names = PRODUCT_TOKEN
                .matcher(agent.replaceAll("\\S*(://|@)\\S*", "").toLowerCase(Locale.ROOT))
                .results()
                .map(MatchResult::group)
                .filter(name -> !List.of("mozilla", "compatible").contains(name))
                .toList();
        draft.set("robots.names", names, property.line());
    }

    static void robotsPolicy(Bean bean, Property property, Draft draft) {
        String policy = switch (property.text()) {
            case "obey", "classic" -> "obey";
            case "ignore" -> "ignore";
            case "robotsTxtOnly" -> {
                draft.append("services.disable", List.of("nofollow"), property.line());
                yield "obey";
            }
            default -> throw Draft.untranslatable("the policy '" + property.text() + "' of " + bean.name());
        };
        draft.set("robots.policy", policy, property.line());
    }

    /** Heritrix's 0 is for ever. */
    static String validity(Property seconds) {
        return seconds.number() == 0 ? "87600h" : seconds.number() + "s";
    }

    /** A WARC's name has no port here. */
    static String template(Property property) {
        return property.text()
                .replace("${heritrix.pid}", "${pid}")
                .replace("${heritrix.hostname}", "${hostname}")
                .replace("${heritrix.port}", "0");
    }

    static void headers(Bean bean, Property property, Draft draft) {
        for (String header : property.texts()) {
            String[] parts = header.split(":", 2);
            if (parts.length < 2) {
                throw new IllegalArgumentException("a header is written 'Name: value'");
            } else if (parts[0].strip().matches("(?i)cookie|(proxy-)?authorization")) {
                throw new IllegalArgumentException(
                        bean.name()
                                + " would send this secret to every site; import the job without it, and use http.secret-headers");
            }
            draft.put("http.headers", parts[0].strip(), parts[1].strip(), property.line());
        }
    }

    /** Sets a request header if the property is {@code when}. */
    static Mapping header(boolean when, String name, String value) {
        return (_, property, draft) -> {
            if (property.flag() == when) {
                draft.put("http.headers", name, value, property.line());
            }
        };
    }

    static Mapping proxy(String scheme, String portProperty) {
        return unlessEmpty((bean, host, draft) ->
                draft.set("proxy.url", scheme + "://" + host.text() + ":" + bean.text(portProperty, ""), host.line()));
    }

    /** The port is read with the host, so a sheet cannot change it. */
    static void proxyPort(Bean bean, Property port, Draft draft) {
        if (!port.text().equals(bean.text(port.name(), ""))) {
            throw Draft.untranslatable("a sheet's port for the proxy");
        }
    }

    static Mapping unlessEmpty(Mapping mapping) {
        return (bean, property, draft) -> {
            if (!property.isEmpty()) {
                mapping.apply(bean, property, draft);
            }
        };
    }

    static Mapping path(String key) {
        return (_, property, draft) -> draft.set(key, TextSource.pathOf(property, draft), property.line());
    }

    /** The default is left unsaid, since the setting is privileged. */
    static void actionDirectory(Bean bean, Property property, Draft draft) {
        if (!TextSource.pathOf(property, draft).equals("action")) {
            path("action.directory").apply(bean, property, draft);
        }
    }

    static void guesses(Bean bean, Property property, Draft draft) {
        draft.set("extract.guesses", String.valueOf(property.flag()), property.line());
        if (!property.flag()) {
            draft.note(bean, property, "no links are guessed from script files either");
        }
    }

    static void acceptsAll(Bean bean, Property property, Draft draft) {
        if (!draft.file.bean(property.value()).type().equals("AcceptDecideRule")) {
            throw Draft.untranslatable("a rule that has " + bean.name() + " stop after the headers");
        }
    }

    static void recordBuilders(Bean bean, Property property, Draft draft) {
        List<Bean> builders = property.items().stream()
                .map(item -> draft.file.bean(item.value()))
                .toList();
        List<String> types = builders.stream().map(Bean::type).toList();
        if (!types.containsAll(RECORD_BUILDERS)
                || !types.stream().allMatch(type -> type.matches("\\w+RecordBuilder"))) {
            throw Draft.untranslatable("another choice of records than the stock one of " + bean.type());
        }
    }

    static void canonicalizers(Bean bean, Property property, Draft draft) {
        List<String> names = new ArrayList<>();
        for (Property item : property.items()) {
            Bean rule = draft.file.bean(item.value());
            // Harrow always leaves the userinfo out of the key.
            if (rule.flag("enabled", true) && !rule.type().equals("StripUserinfoRule")) {
                draft.attempt(
                        rule,
                        () -> names.add(Optional.ofNullable(CANONICALIZERS.get(rule.type()))
                                .orElseThrow(() -> Draft.untranslatable("this rule of " + bean.name()))));
            }
        }
        draft.set("canonicalize.rules", names, property.line());
    }
}
