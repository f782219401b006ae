package org.harrow.itest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.harrow.itest.Served.NO_DELAY;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the shell changes in a running job holds after the container has been stopped, or killed. */
class LiveChangesIT {
    @TempDir
    Path folder;

    @Test
    void changesSurviveAKill() throws IOException {
        try (Site site = Site.plain()
                        .page("/", "/wait", "/keep", "/old.zip")
                        .page("/wait", "/new.zip")
                        .page("/keep");
                Site held = Site.plain("127.0.0.2").page("/", "/deeper");
                Site withdrawn = Site.plain("127.0.0.3")) {
            Gate gate = site.gate("/wait");
            try (Served served = new Served(folder)) {
                served.run("create job " + site.url("/") + NO_DELAY, "launch");
                gate.awaitRequest(served.process());
                assertThat(served.run("pause", "exclude \\.zip$ --preview --json", "exclude \\.zip$ --json"))
                        .containsSubsequence("\"would-drop\":1", site.url("/old.zip"), "\"dropped\":1");
                assertThat(served.run(
                                "add-seeds " + held.url("/") + " --scope page --attribute site_id=7",
                                "add-seeds job " + withdrawn.url("/one/") + " " + withdrawn.url("/two/")
                                        + " --source list",
                                "add-seeds " + withdrawn.url("/three/"),
                                "withdraw --source list --json",
                                "withdraw " + withdrawn.url("/three/") + " --json",
                                "pause-host " + held.url("/"),
                                "set description 'changed live'",
                                "disable extract-hls"))
                        .containsSubsequence("added", "\"dropped\":2", "\"dropped\":1");
                assertThat(served.refusal("set limits.max-pages many")).contains("'many'");
                assertThat(served.refusal("add-seeds jbo " + held.url("/x"))).contains("neither a job nor a URL");
                assertThat(served.refusal("add-seeds " + held.url("/x") + " --scope wide"))
                        .contains("'wide'");
                assertThat(served.refusal("disable no-such-service")).contains("no-such-service");
                served.run("resume");
            }
            gate.open();

            try (Served served = new Served(folder)) {
                served.process()
                        .await("the rest of the site", () -> site.requested().contains("/keep"));
                assertThat(served.run("settings job", "plugins", "queues"))
                        .contains("changed live", "\\.zip$")
                        .containsPattern("extract-hls +.*disabled")
                        .containsPattern("127.0.0.2.*paused");
                assertThat(held.requested()).isEmpty();

                assertThat(served.run("enable extract-hls", "chains", "resume-host " + held.url("/"), "wait"))
                        .contains("extract-hls", "exhausted");
            }
            assertThat(site.requested()).doesNotContain("/old.zip", "/new.zip");
            assertThat(held.requested()).contains("/").doesNotContain("/deeper", "/x");
            assertThat(withdrawn.requested()).isEmpty();
        }
    }

    @Test
    void aChangedSeedSettingAddsItsSeedsAtOnce() throws IOException {
        try (Site site = Site.plain().page("/first/").page("/second/");
                Served served = new Served(folder)) {
            served.run(
                    "create job " + site.url("/first/") + NO_DELAY + " --set frontier.wait-for-seeds=true", "launch");
            served.run("wait job --state empty", "set seeds.urls " + site.url("/second/"));
            served.process().await("the new seed", () -> site.requested().contains("/second/"));
            assertThat(site.requested()).containsOnlyOnce("/first/");
        }
    }

    @Test
    void serveContinuesTheJobsThatWereRunningAndNoOthers() throws IOException {
        try (Site site = Site.plain().page("/", "/a", "/b").page("/a").page("/b");
                Site other = Site.plain("127.0.0.2")) {
            Gate gate = site.gate("/a");
            try (Served served = new Served(HarrowProcess.in(folder))) {
                served.run(
                        "create running " + site.url("/") + NO_DELAY,
                        "launch running",
                        "create stopped " + other.url("/"),
                        "launch stopped --paused",
                        "stop stopped",
                        "wait stopped --state finished",
                        "create paused " + other.url("/"),
                        "launch paused --paused");
                gate.awaitRequest(served.process());
                served.process().signal("TERM");
                served.process().awaitConsole("Stopping");
                served.run("wait running --state stopping");
                gate.open();
                served.process().expectExit(0);
            }

            try (Served served = new Served(folder)) {
                assertThat(served.run("wait running", "jobs"))
                        .containsPattern("running +FINISHED +false +1 ")
                        .containsPattern("stopped +UNBUILT +false +1 +20")
                        .containsPattern("paused +PAUSED");
                Archive.of(served.job("running")).validate();
            }
            assertThat(site.requested()).containsOnlyOnce("/", "/b");
            assertThat(other.requested()).isEmpty();
        }
    }
}
