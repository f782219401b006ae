package org.harrow.fetch.auth;

import java.io.IOException;
import java.util.Optional;
import org.harrow.api.plugin.Capture;
import org.harrow.api.plugin.Extension;
import org.harrow.api.plugin.JobContext;
import org.harrow.api.plugin.Processor;
import org.harrow.api.plugin.Stage;
import org.harrow.api.plugin.Verdict;
import org.harrow.api.plugin.Visit;
import org.harrow.api.url.WebUrl;
import org.harrow.fetch.FetchFault;
import org.harrow.fetch.Initializer;
import org.harrow.fetch.Redirects;
import org.harrow.fetch.Secrets;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.ServiceScope;

/** Works out a login's next step from what its last one brought. */
@Component(service = Processor.class, scope = ServiceScope.PROTOTYPE)
@Extension(name = "login-review", stage = Stage.REVIEW, required = true, bounded = true)
public final class LoginReview implements Processor {
    private JobContext job;
    private Logins logins;
    private Secrets secrets;

    @Override
    @Initializer
    public void start(JobContext context) {
        job = context;
        logins = Logins.of(context);
        secrets = Secrets.of(context);
    }

    @Override
    public boolean handles(Visit visit) {
        return logins.awaiting(visit).isPresent();
    }

    @Override
    public Verdict process(Visit visit) throws IOException {
        Optional<Logins.Session> awaiting = logins.awaiting(visit);
        if (awaiting.isPresent()) {
            Logins.Session session = awaiting.get();
            Logins.Step next = next(session, visit);
            visit.annotate("login");
            visit.onDone(_ -> {
                session.step = next;
                if (next instanceof Logins.Failed failed) {
                    job.alert(failed.reason());
                }
            });
        }
        return Verdict.PROCEED;
    }

    private Logins.Step next(Logins.Session session, Visit visit) throws IOException {
        FormLogin login = session.login;
        Logins.Fetch last = session.step instanceof Logins.Fetch fetch ? fetch : new Logins.Fetch(visit.url(), 0, true);
        Optional<WebUrl> redirect = Redirects.target(visit);
        if (redirect.isPresent()) {
            return last.redirects() < Redirects.LIMIT
                    ? new Logins.Fetch(redirect.get(), last.redirects() + 1, last.submitted())
                    : failed(login, "it redirects more than " + Redirects.LIMIT + " times");
        }
        Optional<Capture> page = visit.capture().filter(Capture::isSuccess);
        if (page.isEmpty()) {
            // The page where an accepted login lands may be broken; only the form's own answer counts.
            boolean landed = last.submitted() && last.redirects() > 0 && visit.status() != 401 && visit.status() != 403;
            return landed ? new Logins.SignedIn() : failed(login, FetchFault.causeOf(visit));
        }
        Optional<LoginForm> form = LoginForm.find(login, visit.url(), page.get());
        if (last.submitted()) {
            return form.isPresent()
                    ? failed(login, "the site showed the form again; check the fields")
                    : new Logins.SignedIn();
        }
        if (form.isEmpty()) {
            // A site sends those who are signed in already away from its login page.
            return last.redirects() > 0 && session.renewedFor.isPresent()
                    ? new Logins.SignedIn()
                    : failed(
                            login,
                            "no form there has the fields "
                                    + String.join(", ", login.fields().keySet()));
        }
        try {
            return form.get().fillIn(secrets);
        } catch (FetchFault fault) {
            return failed(login, String.valueOf(fault.getMessage()));
        }
    }

    private static Logins.Step failed(FormLogin login, String cause) {
        return new Logins.Failed("the login at " + login.page() + " failed: " + cause);
    }
}
