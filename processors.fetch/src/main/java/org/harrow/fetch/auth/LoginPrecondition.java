package org.harrow.fetch.auth;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.harrow.api.plugin.Extension;
import org.harrow.api.plugin.JobContext;
import org.harrow.api.plugin.Processor;
import org.harrow.api.plugin.Role;
import org.harrow.api.plugin.Stage;
import org.harrow.api.plugin.Verdict;
import org.harrow.api.plugin.Visit;
import org.harrow.api.settings.Secret;
import org.harrow.api.settings.Setting;
import org.harrow.api.settings.Settings;
import org.harrow.fetch.Initializer;
import org.harrow.fetch.Secrets;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.ServiceScope;

/** Holds a URI back until the form login that covers it is done. */
@Component(service = Processor.class, scope = ServiceScope.PROTOTYPE)
@Extension(
        name = "login-precondition",
        stage = Stage.PRECONDITION,
        after = "robots-precondition",
        required = true,
        bounded = true)
public final class LoginPrecondition implements Processor {
    private Logins logins;

    @Override
    public List<Setting<?>> settings() {
        return List.of(FormLogin.SETTING);
    }

    @Override
    public List<String> check(Settings settings, Path jobDirectory) {
        Stream<Secret> fields =
                settings.get(FormLogin.SETTING).stream().flatMap(login -> login.fields().values().stream());
        return Secrets.check(FormLogin.SETTING, fields, jobDirectory);
    }

    @Override
    @Initializer
    public void start(JobContext job) {
        logins = Logins.of(job);
    }

    @Override
    public boolean handles(Visit visit) {
        return FormLogin.covering(visit).isPresent() && visit.candidate().role() != Role.PREREQUISITE;
    }

    @Override
    public Verdict process(Visit visit) {
        return Logins.await(logins.session(FormLogin.covering(visit).orElseThrow()), visit);
    }
}
