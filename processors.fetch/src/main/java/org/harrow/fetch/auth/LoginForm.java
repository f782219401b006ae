package org.harrow.fetch.auth;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.URLEncoder;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.harrow.api.plugin.Capture;
import org.harrow.api.plugin.Status;
import org.harrow.api.settings.Secret;
import org.harrow.api.url.InvalidUrlException;
import org.harrow.api.url.WebUrl;
import org.harrow.fetch.FetchFault;
import org.harrow.fetch.Masked;
import org.harrow.fetch.Secrets;
import org.jsoup.Connection.KeyVal;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.FormElement;

/** The form on a page that has all the operator's fields. */
final class LoginForm {
    private static final int MAX_PAGE = 2 << 20;
    private static final Pattern CHARSET = Pattern.compile("(?i)charset=\"?([a-z][\\w.:-]*)");

    private final FormLogin login;
    private final WebUrl page;
    private final Document document;
    private final FormElement form;

    private LoginForm(FormLogin login, WebUrl page, Document document, FormElement form) {
        this.login = login;
        this.page = page;
        this.document = document;
        this.form = form;
    }

    /** Of several such forms, the one with the fewest password inputs, since a form to register has two. */
    static Optional<LoginForm> find(FormLogin login, WebUrl page, Capture capture) throws IOException {
        Matcher label = CHARSET.matcher(capture.headers().first("Content-Type").orElse(""));
        String charset = label.find() && Charset.isSupported(label.group(1)) ? label.group(1) : null;
        Document document;
        try (InputStream in = capture.content().open()) {
            document = Jsoup.parse(new ByteArrayInputStream(in.readNBytes(MAX_PAGE)), charset, "");
        }
        return document.forms().stream()
                .filter(form -> form.elements()
                        .eachAttr("name")
                        .containsAll(login.fields().keySet()))
                .min(Comparator.comparingInt(
                        form -> form.select("input[type=password]").size()))
                .map(form -> new LoginForm(login, page, document, form));
    }

    /** The request that pressing Enter would send: hidden and preset fields, the operator's, and the first button. */
    Logins.Submission fillIn(Secrets secrets) throws FetchFault {
        WebUrl action = action();
        Charset charset = form.attr("accept-charset").equalsIgnoreCase("utf-8") ? UTF_8 : document.charset();
        List<Map.Entry<String, Masked>> pairs = new ArrayList<>();
        // In a table, the parser can leave a form's controls outside it.
        List<Element> buttons = Stream.concat(form.getAllElements().stream(), form.elements().stream())
                .filter(control -> control.is("input[type=submit], button:not([type=button]):not([type=reset])"))
                .toList();
        Set<String> notPreset = new HashSet<>(login.fields().keySet());
        buttons.forEach(button -> notPreset.add(button.attr("name")));
        for (KeyVal preset : form.formData()) {
            if (!notPreset.contains(preset.key())) {
                pairs.add(Map.entry(
                        URLEncoder.encode(preset.key(), charset),
                        Masked.open(URLEncoder.encode(preset.value(), charset))));
            }
        }
        for (Map.Entry<String, Secret> field : login.fields().entrySet()) {
            String value = URLEncoder.encode(secrets.reveal(field.getValue()), charset);
            pairs.add(Map.entry(URLEncoder.encode(field.getKey(), charset), Masked.secret(value)));
        }
        buttons.stream()
                .limit(1)
                .filter(button ->
                        !button.attr("name").isEmpty() && !login.fields().containsKey(button.attr("name")))
                .forEach(button -> pairs.add(Map.entry(
                        URLEncoder.encode(button.attr("name"), charset),
                        Masked.open(URLEncoder.encode(button.attr("value"), charset)))));
        return new Logins.Submission(page, action, Masked.join(pairs, "&"));
    }

    private WebUrl action() throws FetchFault {
        if (!form.attr("method").equalsIgnoreCase("post")) {
            throw unusable("it is not sent by POST, so the password would be part of a URL");
        }
        try {
            Element base = document.selectFirst("base[href]");
            String written = form.attr("action");
            WebUrl action =
                    written.isBlank() ? page : (base == null ? page : page.resolve(base.attr("href"))).resolve(written);
            if (!login.trusts(action)) {
                throw unusable("it is sent to " + action.origin() + ", an origin that " + FormLogin.SETTING
                        + " does not name");
            }
            return action.withoutFragment();
        } catch (InvalidUrlException e) {
            throw unusable("its action is no URL: " + e.reason());
        }
    }

    private static FetchFault unusable(String problem) {
        return FetchFault.forGood(Status.OTHER_PREREQUISITE_FAILED, "the form cannot be used: " + problem);
    }
}
