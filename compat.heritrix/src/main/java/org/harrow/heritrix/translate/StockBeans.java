package org.harrow.heritrix.translate;

import static org.harrow.heritrix.translate.Mapping.ELSEWHERE;
import static org.harrow.heritrix.translate.Mapping.HARMLESS;
import static org.harrow.heritrix.translate.Mapping.amount;
import static org.harrow.heritrix.translate.Mapping.entry;
import static org.harrow.heritrix.translate.Mapping.only;
import static org.harrow.heritrix.translate.Mapping.text;
import static org.harrow.heritrix.translate.Mapping.to;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.harrow.heritrix.beans.Bean;
import org.harrow.heritrix.beans.Property;

/** Every class, decide rules aside, that can be translated, with what becomes of each of its properties. */
final class StockBeans {
    /** Properties that hand one bean to another. */
    private static final Set<String> WIRING = Set.of(
            "bdb",
            "bdbModule",
            "canonicalizationPolicy",
            "cookieStore",
            "costAssignmentPolicy",
            "credentialStore",
            "frontier",
            "loggerModule",
            "metadata",
            "metadataProvider",
            "queueAssignmentPolicy",
            "queuePrecedencePolicy",
            "serverCache",
            "statisticsTracker",
            "uriPrecedencePolicy",
            "uriUniqFilter");

    private static final Map<String, Map<String, Mapping>> TYPES = new HashMap<>();

    static {
        identity();
        fetching();
        extraction();
        writing();
        scheduling();
        housekeeping();
    }

    private StockBeans() {}

    static boolean knows(Bean bean) {
        return TYPES.containsKey(bean.type());
    }

    static boolean isWiring(Property property) {
        return WIRING.contains(property.name());
    }

    static Optional<Mapping> mapping(Bean bean, String property) {
        return Optional.ofNullable(TYPES.getOrDefault(bean.type(), Map.of()).get(property));
    }

    private static void identity() {
        new Types("CrawlMetadata")
                .map("operatorContactUrl", to("contact", Conversions::contact))
                .map("userAgentTemplate", Conversions::userAgent)
                .map("jobName", text("name"))
                .map("description", text("description"))
                .map("operator", text("operator"))
                .map("operatorFrom", entry("http.headers", "From"))
                .map("organization", entry("warc.info", "publisher"))
                .map("audience", entry("warc.info", "audience"))
                .map("robotsPolicyName", Conversions::robotsPolicy);
        new Types("TextSeedModule").map("textSource", ELSEWHERE).map("sourceTagSeeds blockAwaitingSeedLines", HARMLESS);
        new Types("CredentialStore").map("credentials", Credentials::translate);
    }

    private static void fetching() {
        new Types("Preselector")
                .map("recheckScope", HARMLESS)
                .map("blockAll", only("false"))
                .map("blockByRegex allowByRegex", ELSEWHERE);
        new Types("PreconditionEnforcer")
                .map("ipValidityDurationSeconds", to("dns.min-age", Conversions::validity))
                .map("robotsValidityDurationSeconds", to("robots.max-age", Conversions::validity))
                .map("calculateRobotsOnly", only("false"));
        new Types("FetchDNS")
                .map("acceptNonDnsResolves disableJavaDnsResolves digestContent digestAlgorithm", HARMLESS)
                .map("dnsOverHttpServer", only(""));
        new Types("FetchHTTP FetchHTTP2")
                .map("maxLengthBytes", amount("http.max-size", ""))
                .map("timeoutSeconds", amount("http.max-time", "s"))
                .map("soTimeoutMs", amount("http.idle-timeout", "ms"))
                .map("ignoreCookies", to("cookies.enabled", property -> String.valueOf(!property.flag())))
                .map(
                        "sslTrustLevel",
                        to(
                                "tls.verify",
                                property -> String.valueOf(!property.text().equals("OPEN"))))
                .map("acceptHeaders", Conversions::headers)
                .map("sendReferer", Conversions.header(false, "Referer", ""))
                .map("acceptCompression", Conversions.header(false, "Accept-Encoding", "identity"))
                .map("httpProxyHost", Conversions.proxy("http", "httpProxyPort"))
                .map("socksProxyHost", Conversions.proxy("socks5", "socksProxyPort"))
                .map("httpProxyPort socksProxyPort", Conversions::proxyPort)
                .map("httpProxyUser", Conversions.unlessEmpty(text("proxy.user")))
                .map("httpProxyPassword", Conversions.unlessEmpty(text("proxy.password")))
                .map("shouldFetchBodyRule", Conversions::acceptsAll)
                .map("maxFetchKBSec", only("0"))
                .map("httpBindAddress", only(""))
                .map("digestAlgorithm", only("sha1"))
                .map(
                        "useHTTP11 useHTTP2 useHTTP3 defaultEncoding digestContent sendConnectionClose sendRange",
                        HARMLESS)
                .map("sendIfModifiedSince sendIfNoneMatch", HARMLESS);
        new Types("BdbCookieStore SimpleCookieStore")
                .map("cookiesLoadFile", Conversions.unlessEmpty(Conversions.path("cookies.file")))
                .map("cookiesSaveFile", only(""));
    }

    private static void extraction() {
        new Types("ExtractorHTTP").map("inferRootPage", only("false"));
        new Types("ExtractorRobotsTxt ExtractorCSS ExtractorJS ExtractorSWF ExtractorXML ExtractorJson");
        new Types("ExtractorSitemap").map("enableLenientExtraction", HARMLESS);
        new Types("ExtractorPDF ExtractorPDFContent").map("maxSizeToParse", HARMLESS);
        new Types("ExtractorHTML JerichoExtractorHTML")
                .map("extractJavascript", Conversions::guesses)
                .map("extractOnlyFormGets treatFramesAsEmbedLinks", only("true"))
                .map("obeyRelNofollow", only("false"))
                .map("extractValueAttributes ignoreFormActionUrls ignoreUnexpectedHtml extractorJS", HARMLESS)
                .map("maxElementLength maxAttributeNameLength maxAttributeValueLength maxAttributeValLength", HARMLESS);
    }

    private static void writing() {
        new Types("WARCWriterChainProcessor WARCWriterProcessor")
                .map("prefix", text("warc.prefix"))
                .map("template", to("warc.template", Conversions::template))
                .map("maxFileSizeBytes", amount("warc.max-size", ""))
                .map("compress writeRequests writeMetadata", only("true"))
                .map("skipIdenticalDigests", only("false"))
                .map("maxTotalBytesToWrite", only("0"))
                .map("directory", only("${launchId}"))
                .map("storePaths", only("warcs"))
                .map("chain", Conversions::recordBuilders)
                .map(
                        "poolMaxActive maxWaitForIdleMs startNewFilesOnCheckpoint frequentFlushes writeBufferSize",
                        HARMLESS);
    }

    private static void scheduling() {
        new Types("CandidateChain FetchChain DispositionChain").map("processors", ELSEWHERE);
        new Types("CandidateScoper");
        new Types("FrontierPreparer").map("preferenceDepthHops preferenceEmbedHops", HARMLESS);
        new Types("CandidatesProcessor")
                .map("seedsRedirectNewSeeds", only("true"))
                .map("processErrorOutlinks", only("false"));
        new Types("DispositionProcessor")
                .map("delayFactor", text("politeness.delay-factor"))
                .map("minDelayMs", amount("politeness.min-delay", "ms"))
                .map("maxDelayMs", amount("politeness.max-delay", "ms"))
                .map("respectCrawlDelayUpToSeconds", amount("robots.max-crawl-delay", "s"))
                .map("maxPerHostBandwidthUsageKbSec", only("0"))
                .map("forceRetire", only("false"));
        new Types("CrawlController")
                .map("maxToeThreads", amount("frontier.concurrency", ""))
                .map("runWhileEmpty", to("frontier.wait-for-seeds", property -> String.valueOf(property.flag())))
                .map("pauseAtStart", ELSEWHERE)
                .map("recorderInBufferBytes recorderOutBufferBytes scratchDir", HARMLESS);
        new Types("BdbFrontier")
                .map("queueTotalBudget", amount("limits.pages-per-host", "").noting("only pages count against it"))
                .map("maxOutlinks", amount("extract.max-links", ""))
                .map("precedenceFloor", only("255"))
                .map("maxRetries retryDelaySeconds", ELSEWHERE.noting("ignored; see the settings retries.*"))
                .map("balanceReplenishAmount errorPenaltyAmount snoozeLongMs recoveryLogEnabled", HARMLESS)
                .map("extractIndependently dumpPendingAtClose inbound outbound largestQueuesCount", HARMLESS);
        new Types("CrawlLimitEnforcer")
                .map("maxBytesDownload", amount("limits.max-bytes", ""))
                .map("maxDocumentsDownload", amount("limits.max-pages", "").noting("only pages count against it"))
                .map("maxTimeSeconds", amount("limits.max-time", "s"));
        new Types("SurtAuthorityQueueAssignmentPolicy HostnameQueueAssignmentPolicy")
                .map("forceQueueAssignment", only(""))
                .map("parallelQueues", only("1"))
                .map("deferToPrevious", HARMLESS);
        new Types("RulesCanonicalizationPolicy").map("rules", Conversions::canonicalizers);
        new Types(
                "UnitCostAssignmentPolicy CostUriPrecedencePolicy BdbUriUniqFilter BloomUriUniqFilter MemUriUniqFilter");
        new Types("BaseQueuePrecedencePolicy BaseUriPrecedencePolicy").map("basePrecedence", HARMLESS);
    }

    private static void housekeeping() {
        new Types("PropertyOverrideConfigurer").map("properties", ELSEWHERE).map("ignoreInvalidKeys", HARMLESS);
        new Types("ActionDirectory")
                .map("actionDir", Conversions::actionDirectory)
                .map("initialDelaySeconds", amount("action.initial-delay", "s"))
                .map("delaySeconds", amount("action.interval", "s"))
                .map("doneDir", HARMLESS);
        new Types("CheckpointService")
                .map("checkpointIntervalMinutes", amount("checkpoints.interval", "m"))
                .map("checkpointOnShutdown checkpointsDir forgetAllButLatest", HARMLESS);
        new Types("DiskSpaceMonitor")
                .map("pauseThresholdMiB", amount("disk.min-free", "MiB"))
                .map("monitorConfigPaths monitorPaths", HARMLESS);
        new Types("StatisticsTracker")
                .map("intervalSeconds", amount("logs.progress-interval", "s"))
                .map("reports reportsDir liveHostReportSize keepSnapshotsCount trackSeeds trackSources", HARMLESS);
        new Types("CrawlerLoggerModule")
                .map("path crawlLogPath alertsLogPath progressLogPath uriErrorsLogPath", HARMLESS)
                .map("runtimeErrorsLogPath nonfatalErrorsLogPath logExtraInfo", HARMLESS);
        new Types("BdbModule").map("dir cachePercent cacheSize useSharedCache expectedConcurrency", HARMLESS);
        new Types("BdbServerCache SheetOverlaysManager ConfigPathConfigurer");
    }

    /** Classes that have the same properties. Names are separated by spaces. */
    private static final class Types {
        private final Map<String, Mapping> properties = new HashMap<>();

        Types(String names) {
            Stream.of(names.split(" ", -1)).forEach(name -> TYPES.put(name, properties));
        }

        Types map(String names, Mapping mapping) {
            Stream.of(names.split(" ", -1)).forEach(name -> properties.put(name, mapping));
            return this;
        }
    }
}
