package org.harrow.console.pages;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.harrow.console.access.Session;
import org.harrow.console.access.SignIn;
import org.harrow.console.access.Tokens;
import org.harrow.console.data.Container;
import org.harrow.console.data.Data;
import org.harrow.console.http.Exchange;
import org.harrow.console.http.FaceServlet;
import org.harrow.console.http.HttpProblem;
import org.harrow.console.http.Route;

/** The routes for browsers, behind the sign-in page. Whatever changes something needs a session and its token. */
public final class Pages implements FaceServlet.Face {
    private static final String SIGN_IN = "/sign-in";
    private static final int MAX_SIGN_IN_BYTES = 16 << 10;
    private static final Map<String, String> ASSETS = Map.of(
            "/assets/console.css", "text/css;charset=utf-8",
            "/assets/console.js", "text/javascript;charset=utf-8",
            "/assets/harrow.svg", "image/svg+xml");

    private final SignIn signIn;
    private final Frame frame;
    private final List<Route> routes = new ArrayList<>();

    public Pages(Container container, SignIn signIn) {
        this.signIn = signIn;
        frame = new Frame(container, signIn, new Templates());
        routes.addAll(new ContainerPages(container, frame).routes());
        routes.addAll(new JobPages(container, frame).routes());
        routes.addAll(new FeatureTabs(container, frame).routes());
        routes.addAll(new EditorPage(container, frame).routes());
        routes.addAll(new CommandPages(container, frame).routes());
        routes.add(new Route("POST", "/sign-out", exchange -> {
            signIn.signOut(exchange);
            exchange.redirect(SIGN_IN);
        }));
    }

    @Override
    public void handle(Exchange exchange) throws IOException {
        String mediaType = ASSETS.get(exchange.path());
        Optional<Session> session = signIn.session(exchange);
        if (mediaType != null) {
            exchange.response().setHeader("Cache-Control", "max-age=600");
            exchange.sendResource(exchange.path().substring(1), mediaType);
        } else if (exchange.path().equals(SIGN_IN)) {
            signIn(exchange);
        } else if (session.isEmpty() && !(exchange.isGet() && signIn.withBasic(exchange))) {
            String query = exchange.request().getQueryString();
            exchange.redirect(SIGN_IN
                    + (exchange.isGet()
                            ? "?then=" + Exchange.encode(exchange.path() + (query == null ? "" : "?" + query))
                            : ""));
        } else if (!exchange.isGet()
                && !Tokens.same(
                        exchange.parameter("_csrf"), session.orElseThrow().csrfToken())) {
            throw new HttpProblem(
                    403,
                    "This form is from an earlier sign-in, or from another site. Go back, reload the page and try again.");
        } else {
            Route.dispatch(routes, exchange);
        }
    }

    @Override
    public void sendProblem(Exchange exchange, HttpProblem problem) throws IOException {
        String title = problem.status() == 404
                ? "Not found"
                : problem.status() < 500 ? "That did not work" : "Something went wrong";
        frame.sendBare(
                exchange,
                problem.status(),
                "problem",
                Data.of("page-title", title, "reasons", problem.words().lines().toList()));
    }

    /** A path on this server, whatever was asked for: a link must not use the console to send people elsewhere. */
    static String localPath(String asked) {
        return asked.matches("/(?![/\\\\])[!-~]*") ? asked : "/";
    }

    private void signIn(Exchange exchange) throws IOException {
        Map<String, Object> model = Data.of("page-title", "Sign in");
        int status = 200;
        if (!exchange.isGet()) {
            long length = exchange.request().getContentLengthLong();
            if (length < 0 || length > MAX_SIGN_IN_BYTES) {
                throw new HttpProblem(413, "That is too long for a name and a password.");
            }
            try {
                signIn.withForm(exchange);
                exchange.redirect(localPath(exchange.parameter("then")));
                return;
            } catch (HttpProblem refusal) {
                model.put("refusal", refusal.words());
                status = refusal.status() == 401 ? 403 : refusal.status();
            }
        }
        model.putAll(Data.of("then", exchange.parameter("then"), "user", exchange.parameter("user")));
        frame.sendBare(exchange, status, "sign-in", model);
    }
}
