package org.harrow.fetch.auth;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.harrow.api.plugin.Attribute;
import org.harrow.api.plugin.Hop;
import org.harrow.api.plugin.JobContext;
import org.harrow.api.plugin.Outlink;
import org.harrow.api.plugin.Status;
import org.harrow.api.plugin.Verdict;
import org.harrow.api.plugin.Visit;
import org.harrow.api.url.WebUrl;
import org.harrow.fetch.FetchFault;
import org.harrow.fetch.Masked;
import org.harrow.fetch.cookies.Sites;

/**
 * How far each of a job's form logins has come. It is held in memory, like the cookies that it earns, so a job that
 * continues signs in again. Any thread may use it.
 */
public final class Logins {
    /** On a prerequisite: the page of the login that it is a step of. */
    static final Attribute<String> LOGIN = Attribute.text("login", Attribute.Inheritance.NONE);

    /** On a prerequisite: it sends the form. */
    static final Attribute<Boolean> SUBMIT = Attribute.flag("submit", Attribute.Inheritance.NONE);

    /** Where a login stands. */
    sealed interface Step {}

    /** A page must be fetched: on the way to the form, or on from it once it was {@code submitted}. */
    record Fetch(WebUrl url, int redirects, boolean submitted) implements Step {}

    /** A filled-in form, URL-encoded, that must be posted to {@code action}. */
    public record Submission(WebUrl page, WebUrl action, Masked form) implements Step {}

    record SignedIn() implements Step {}

    record Failed(String reason) implements Step {}

    /** One login's state. The URI that last found the session expired may not renew it again. */
    static final class Session {
        final FormLogin login;
        volatile Step step;
        volatile Optional<WebUrl> renewedFor = Optional.empty();

        Session(FormLogin login) {
            this.login = login;
            this.step = new Fetch(login.page(), 0, false);
        }
    }

    private final Map<String, Session> sessions = new ConcurrentHashMap<>();

    public static Logins of(JobContext job) {
        return job.shared(Logins.class, Logins::new);
    }

    /** Whether the visit is to a site with a login, whose cookies are therefore secrets. */
    public boolean concern(Visit visit) {
        List<FormLogin> logins = visit.settings().get(FormLogin.SETTING);
        if (visit.candidate().attributes().get(LOGIN).isPresent()) {
            return true;
        }
        if (logins.isEmpty()) {
            return false;
        }
        String site = Sites.of(visit.url());
        return logins.stream()
                .anyMatch(login -> site.equals(Sites.of(login.page())) || site.equals(Sites.of(login.prefix())));
    }

    /**
     * The form that this visit must post, if it is that step of a login.
     *
     * @throws FetchFault if the login has moved on or started over since the step was queued
     */
    public Optional<Submission> submission(Visit visit) throws FetchFault {
        if (!visit.candidate().attributes().isSet(SUBMIT)) {
            return Optional.empty();
        }
        if (awaiting(visit).map(session -> session.step).orElse(null) instanceof Submission submission) {
            return Optional.of(submission);
        }
        throw FetchFault.forGood(Status.BLOCKED_BY_PROCESSOR, "this step of the login is no longer needed");
    }

    Session session(FormLogin login) {
        return sessions.computeIfAbsent(login.page().toString(), _ -> new Session(login));
    }

    /** The login whose next step this prerequisite is. */
    Optional<Session> awaiting(Visit visit) {
        boolean submits = visit.candidate().attributes().isSet(SUBMIT);
        return visit.candidate().attributes().get(LOGIN).map(sessions::get).filter(session -> switch (session.step) {
            case Fetch fetch -> !submits && fetch.url.equals(visit.url());
            case Submission submission -> submits && submission.action.equals(visit.url());
            case SignedIn _, Failed _ -> false;
        });
    }

    /** Defers the visit to the login's next step, fails it with the login, or lets it go on. */
    static Verdict await(Session session, Visit visit) {
        return switch (session.step) {
            case Fetch fetch -> visit.require(prerequisite(session, fetch.url));
            case Submission submission ->
                visit.require(prerequisite(session, submission.action).with(SUBMIT, true));
            case SignedIn _ -> Verdict.PROCEED;
            case Failed failed -> visit.miss(Status.OTHER_PREREQUISITE_FAILED, failed.reason);
        };
    }

    private static Outlink prerequisite(Session session, WebUrl url) {
        return new Outlink(url, Hop.PREREQUISITE, "login")
                .with(LOGIN, session.login.page().toString());
    }
}
