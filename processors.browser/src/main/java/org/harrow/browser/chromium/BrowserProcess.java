package org.harrow.browser.chromium;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** A Chromium that can reach no network, with a profile of its own. Any thread may use it. */
final class BrowserProcess {
    /** Chromium wants its pipes as descriptors 3 and 4. The shell removes the profile, also if Harrow is killed. */
    private static final String WRAPPER = "\"$@\" 3<&0 4>&1 </dev/null >&2; rm -rf -- \"$0\"";

    /** The rest of the environment may hold secrets, or name a proxy. */
    private static final Set<String> ENVIRONMENT =
            Set.of("PATH", "HOME", "TZ", "LANG", "LC_ALL", "LD_LIBRARY_PATH", "CHROME_DEVEL_SANDBOX");

    private static final List<String> NO_NETWORK = List.of(
            // This covers address literals too, so whatever is not intercepted has nowhere to go.
            "--host-resolver-rules=MAP * ~NOTFOUND",
            "--no-proxy-server",
            "--disable-quic",
            "--webrtc-ip-handling-policy=disable_non_proxied_udp",
            "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
            "--disable-background-networking",
            "--disable-component-update",
            "--disable-domain-reliability",
            "--disable-sync",
            "--disable-breakpad");

    private static final List<String> UNATTENDED = List.of(
            "--headless",
            "--remote-debugging-pipe",
            "--no-startup-window",
            "--no-first-run",
            "--disable-gpu",
            "--disable-extensions",
            "--disable-default-apps",
            "--disable-component-extensions-with-background-pages",
            "--disable-background-timer-throttling",
            "--disable-renderer-backgrounding",
            "--disable-backgrounding-occluded-windows",
            "--block-new-web-contents",
            "--deny-permission-prompts",
            "--mute-audio",
            "--password-store=basic",
            "--use-mock-keychain",
            // A page's frames share its process, so that one session reaches them all.
            "--disable-site-isolation-trials",
            "--disable-features=IsolateSandboxedIframes,MediaRouter,DialMediaRouteProvider,WebRtcHideLocalIpsWithMdns,"
                    + "HttpsUpgrades,HttpsFirstBalancedModeAutoEnable,Translate,OptimizationHints,Prerender2,"
                    + "BackForwardCache,SpareRendererForSitePerProcess,AutofillServerCommunication");

    private static final List<String> SANDBOX_FAILURES =
            List.of("No usable sandbox", "SUID sandbox helper", "Failed to move to new namespace");

    private static final String SANDBOX_ADVICE =
            "Chromium cannot set up its sandbox on this machine, and Harrow does not"
                    + " run it without. Allow unprivileged user namespaces (in AppArmor, or in the container's seccomp profile),"
                    + " or install Chromium's own helper (on Debian, 'apt install chromium-sandbox')";

    private final Process process;
    private final boolean sandboxed;
    private final CompletableFuture<Boolean> logEnded = new CompletableFuture<>();
    private volatile String lastWords = "";

    BrowserProcess(Path executable) throws IOException {
        Path profile = Files.createTempDirectory("harrow-chromium-").toAbsolutePath();
        List<String> words = new ArrayList<>();
        // Ctrl-C goes to the terminal's whole process group, and would look like a crash of the browser.
        Executable.onPath("setsid")
                .ifPresent(setsid -> words.add(setsid.toAbsolutePath().toString()));
        words.addAll(List.of(
                "/bin/sh",
                "-c",
                WRAPPER,
                profile.toString(),
                executable.toAbsolutePath().toString()));
        words.add("--user-data-dir=" + profile);
        words.addAll(NO_NETWORK);
        words.addAll(UNATTENDED);
        sandboxed = !Files.getAttribute(profile, "unix:uid").equals(0);
        if (!sandboxed) {
            // Chromium does not start as root otherwise.
            words.add("--no-sandbox");
        }
        ProcessBuilder command = new ProcessBuilder(words);
        command.environment().keySet().retainAll(ENVIRONMENT);
        command.environment().put("XDG_CONFIG_HOME", profile.toString());
        command.environment().put("XDG_CACHE_HOME", profile.toString());
        // Its temporary files go with the profile. The path is relative, since that of a socket must be short.
        command.directory(profile.toFile()).environment().put("TMPDIR", ".");
        process = command.start();
        Thread.ofPlatform().name("harrow-chromium-log").daemon().start(this::listen);
    }

    boolean isSandboxed() {
        return sandboxed;
    }

    Process process() {
        return process;
    }

    /** Why it has ended: its fatal error, or else the last line that it printed. */
    String causeOfDeath() {
        // Its pipe may be seen to break before its log has been read.
        var _ = logEnded.completeOnTimeout(false, 500, TimeUnit.MILLISECONDS).join();
        // Chromium's own advice is to turn the sandbox off.
        return isAboutSandbox(lastWords) ? SANDBOX_ADVICE : "Chromium ended: " + lastWords;
    }

    /** The private memory of all its processes; 0 where there is no /proc. */
    long memory() {
        return process.descendants().mapToLong(BrowserProcess::memoryOf).sum();
    }

    /** Returns when it is gone. */
    void kill() {
        List<ProcessHandle> all = process.descendants().toList();
        all.forEach(ProcessHandle::destroyForcibly);
        process.onExit().completeOnTimeout(process, 2, TimeUnit.SECONDS).join();
        process.descendants().forEach(ProcessHandle::destroyForcibly);
        process.destroyForcibly();
    }

    private void listen() {
        try (BufferedReader log = process.errorReader(UTF_8)) {
            for (String line = log.readLine(); line != null; line = log.readLine()) {
                if (!line.isBlank() && !lastWords.contains("FATAL") && !isAboutSandbox(lastWords)) {
                    lastWords = line.substring(0, Math.min(line.length(), 400));
                }
            }
        } catch (IOException _) {
            // It has ended.
        } finally {
            logEnded.complete(true);
        }
    }

    private static boolean isAboutSandbox(String line) {
        return SANDBOX_FAILURES.stream().anyMatch(line::contains);
    }

    private static long memoryOf(ProcessHandle process) {
        try {
            return Files.readAllLines(Path.of("/proc", Long.toString(process.pid()), "status"), ISO_8859_1).stream()
                    .filter(line -> line.startsWith("RssAnon:") || line.startsWith("RssShmem:"))
                    .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")) << 10)
                    .sum();
        } catch (IOException _) {
            return 0;
        }
    }
}
