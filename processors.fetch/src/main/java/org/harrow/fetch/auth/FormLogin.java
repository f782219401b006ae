package org.harrow.fetch.auth;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.harrow.api.plugin.Visit;
import org.harrow.api.settings.Secret;
import org.harrow.api.settings.Setting;
import org.harrow.api.settings.SettingType;
import org.harrow.api.url.WebUrl;

/**
 * A login through an HTML form, as the operator describes it.
 *
 * @param page where the form is
 * @param prefix the URLs that wait for the login
 * @param fields what a person would type, by the inputs' names
 */
record FormLogin(WebUrl page, WebUrl prefix, Map<String, Secret> fields) {
    static final Setting<List<FormLogin>> SETTING = Setting.of(
                    "auth.forms",
                    Entries.type("{page, fields, for}", List.of("page", "fields", "for"), "fields", FormLogin::read),
                    "",
                    "Logins through an HTML form: the page that has it, the fields to fill in (each best as env:NAME or"
                            + " file:PATH), and under 'for' the URL prefix that needs it, by default the page's origin.")
            .privileged();

    private static FormLogin read(Entries entry) {
        WebUrl page = Entries.url(entry.get("page", SettingType.TEXT));
        Map<String, Secret> fields = entry.get("fields", SettingType.SECRET.map());
        if (fields.isEmpty()) {
            throw new IllegalArgumentException("'fields' names no field of the form");
        }
        return new FormLogin(
                page, entry.has("for") ? Entries.url(entry.get("for", SettingType.TEXT)) : page.resolve("/"), fields);
    }

    /** The login that a URI waits for. */
    static Optional<FormLogin> covering(Visit visit) {
        for (FormLogin login : visit.settings().get(SETTING)) {
            if (visit.url().toString().startsWith(login.prefix.toString())) {
                return Optional.of(login);
            }
        }
        return Optional.empty();
    }

    /** Whether the operator has named the URL's origin, which may therefore get the fields. */
    boolean trusts(WebUrl url) {
        return url.origin().equals(page.origin()) || url.origin().equals(prefix.origin());
    }

    /** Whether the URL is the login page, with whatever query. */
    boolean isAt(WebUrl url) {
        return url.origin().equals(page.origin()) && url.path().equals(page.path());
    }
}
