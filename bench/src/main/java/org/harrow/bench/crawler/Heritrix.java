package org.harrow.bench.crawler;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import java.util.zip.ZipFile;
import org.harrow.bench.measure.Timed;
import org.harrow.bench.measure.Usage;
import org.harrow.bench.web.Ports;
import org.harrow.bench.web.Web;

/** Heritrix from Maven Central, running the stock job from its own jar, without delays and tuned for speed. */
public final class Heritrix implements Crawler {
    private static final String STOCK_JOB = "org/archive/crawler/restlet/profile-crawler-beans.cxml";

    private static final String OVERRIDES = """
            metadata.operatorContactUrl=https://example.org/benchmark
            crawlController.pauseAtStart=false
            disposition.delayFactor=0
            disposition.minDelayMs=0
            disposition.maxDelayMs=0
            """;
    private static final String TUNING = """
            extractorJs.enabled=false
            extractorHtml.extractJavascript=false
            extractorHtml.extractValueAttributes=false
            frontier.recoveryLogEnabled=false
            warcWriter.poolMaxActive=2
            crawlController.maxToeThreads=4
            """;

    private static final String FENCE = """
            <bean class="org.archive.modules.deciderules.MatchesRegexDecideRule">
              <property name="decision" value="REJECT"/>
              <property name="regex" value="^(?!(https?://|dns:)%s([:/]|$)).*"/>
            </bean>
            """.formatted(Web.ADDRESSES);

    @Override
    public String name() {
        return "Tuned Heritrix";
    }

    @Override
    public Usage crawl(Web web, Path folder) throws IOException {
        return crawl(
                folder,
                stockJob(
                        folder,
                        web,
                        TUNING + "fetchHttp.acceptCompression="
                                + web.certificate().isPresent()));
    }

    /** Runs a job file to its end. */
    public Usage crawl(Path folder, String jobFile) throws IOException {
        String classPath = classPath(folder);
        Path job = Files.createDirectories(folder.resolve("jobs/bench"));
        Files.writeString(job.resolve("crawler-beans.cxml"), jobFile);
        List<Object> command = new ArrayList<>(List.of(Timed.jdkTool("java"), "-Xmx2g", "-XX:+UseParallelGC"));
        command.addAll(List.of("-Dheritrix.development=true", "-cp", classPath, "org.archive.crawler.Heritrix"));
        command.addAll(List.of("-a", "bench:" + UUID.randomUUID(), "-b", "127.0.0.1", "-p", Ports.freeOn("127.0.0.1")));
        command.addAll(List.of("-j", "jobs", "-r", "bench"));
        try (Timed process = Timed.start(folder, Map.of(), command)) {
            return process.finish(0);
        }
    }

    /** The stock job with seeds and further overrides, without delays, and fenced in to the web's addresses. */
    public static String stockJob(Path folder, Web web, String overrides) throws IOException {
        String job = stockJob(classPath(folder)).replaceAll("(?s)<!--.*?-->", "");
        job = replace(job, "##..more?..##", OVERRIDES + overrides);
        job = replace(job, "http://example.example/example", String.join("\n", web.seeds()));
        int scopeEnd = job.indexOf("</list>", position(job, "SchemeNotInSetDecideRule"));
        return job.substring(0, scopeEnd) + FENCE + job.substring(scopeEnd);
    }

    private static String replace(String job, String marker, String text) throws IOException {
        int start = position(job, marker);
        return job.substring(0, start) + text + job.substring(start + marker.length());
    }

    private static int position(String job, String marker) throws IOException {
        int position = job.indexOf(marker);
        if (position < 0) {
            throw new IOException("Heritrix's stock job has no " + marker);
        }
        return position;
    }

    private static String stockJob(String classPath) throws IOException {
        String engine = Stream.of(classPath.split(File.pathSeparator, -1))
                .filter(jar -> jar.contains("heritrix-engine"))
                .findFirst()
                .orElseThrow();
        try (ZipFile jar = new ZipFile(engine)) {
            return new String(jar.getInputStream(jar.getEntry(STOCK_JOB)).readAllBytes(), UTF_8);
        }
    }

    private static String classPath(Path folder) throws IOException {
        Path bench = Path.of(System.getProperty("harrow.source"), "bench");
        Path pom = bench.resolve("heritrix/pom.xml");
        Path list = bench.resolve("target/heritrix-classpath");
        if (list.toFile().lastModified() < pom.toFile().lastModified()) {
            String goal = "org.apache.maven.plugins:maven-dependency-plugin:3.11.0:build-classpath";
            Timed.run(folder, List.of("mvn", "-B", "-q", "-f", pom, goal, "-Dmdep.outputFile=" + list));
        }
        return Files.readString(list).strip();
    }
}
