package org.harrow.fetch.auth;

import java.util.Optional;
import org.harrow.api.plugin.Extension;
import org.harrow.api.plugin.JobContext;
import org.harrow.api.plugin.Processor;
import org.harrow.api.plugin.Role;
import org.harrow.api.plugin.Stage;
import org.harrow.api.plugin.Verdict;
import org.harrow.api.plugin.Visit;
import org.harrow.fetch.Initializer;
import org.harrow.fetch.Redirects;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.ServiceScope;

/** Signs in again when a page redirects to the login page, as after a logout link, and has that page fetched again. */
@Component(service = Processor.class, scope = ServiceScope.PROTOTYPE)
@Extension(name = "login-renewal", stage = Stage.FETCH, after = "fetch-http", bounded = true)
public final class LoginRenewal implements Processor {
    private Logins logins;

    @Override
    @Initializer
    public void start(JobContext job) {
        logins = Logins.of(job);
    }

    @Override
    public boolean handles(Visit visit) {
        return FormLogin.covering(visit)
                        .flatMap(login -> Redirects.target(visit).filter(login::isAt))
                        .isPresent()
                && visit.candidate().role() != Role.PREREQUISITE;
    }

    @Override
    public Verdict process(Visit visit) {
        Logins.Session session = logins.session(FormLogin.covering(visit).orElseThrow());
        if (session.step instanceof Logins.SignedIn) {
            if (session.renewedFor.equals(Optional.of(visit.url()))) {
                return Verdict.PROCEED;
            }
            session.renewedFor = Optional.of(visit.url());
            session.step = new Logins.Fetch(session.login.page(), 0, false);
        }
        return Logins.await(session, visit);
    }
}
