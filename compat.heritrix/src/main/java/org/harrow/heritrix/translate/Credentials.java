package org.harrow.heritrix.translate;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.harrow.heritrix.beans.Bean;
import org.harrow.heritrix.beans.Property;

/** The credential store's logins. */
final class Credentials {
    private Credentials() {}

    static void translate(Bean store, Property credentials, Draft draft) {
        for (Property item : credentials.items()) {
            Bean credential = draft.file.bean(item.value());
            draft.attempt(credential, () -> {
                switch (credential.type()) {
                    case "HttpAuthenticationCredential" -> password(credential, draft);
                    case "HtmlFormCredential" -> form(credential, draft);
                    default -> throw Draft.untranslatable("this credential of " + store.name());
                }
            });
        }
    }

    private static void password(Bean bean, Draft draft) {
        draft.allowOnly(bean, List.of("domain", "realm", "login", "password"));
        bean.find("realm").ifPresent(realm -> draft.note(bean, realm, "the login answers every realm of its site"));
        for (String origin : origins(bean)) {
            Map<String, String> login =
                    Map.of("origin", origin, "user", bean.text("login", ""), "password", bean.text("password", ""));
            draft.append("auth.credentials", List.of(new TreeMap<>(login)), bean.line());
        }
    }

    private static void form(Bean bean, Draft draft) {
        draft.allowOnly(bean, List.of("domain", "loginUri", "formItems", "httpMethod"));
        Map<String, String> fields = new LinkedHashMap<>();
        bean.items("formItems").forEach(field -> fields.put(field.name(), field.text()));
        String page = bean.text("loginUri", "");
        if (!page.contains("://")) {
            page = origins(bean).getFirst() + (page.startsWith("/") ? "" : "/") + page;
        }
        String origin = page.substring(0, page.indexOf("://")) + "://" + bean.text("domain", "");
        draft.append(
                "auth.forms",
                List.of(new TreeMap<>(Map.of("page", page, "for", origin + "/", "fields", fields))),
                bean.line());
        draft.note(bean, "loginUri must show the form, which is filled in and sent as a browser would");
    }

    /** Heritrix names a server by host and port, and leaves out only http's 80. */
    private static List<String> origins(Bean bean) {
        String domain = bean.text("domain", "");
        if (domain.isEmpty()) {
            throw new IllegalArgumentException("it needs a domain");
        }
        return domain.endsWith(":443")
                ? List.of("https://" + domain)
                : List.of("http://" + domain, "https://" + domain);
    }
}
