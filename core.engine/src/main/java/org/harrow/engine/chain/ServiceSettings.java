package org.harrow.engine.chain;

import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.harrow.api.settings.Setting;
import org.harrow.api.settings.SettingType;
import org.harrow.api.settings.Settings;
import org.harrow.engine.config.RuleEntry;
import org.harrow.engine.config.Sheet;

/** Which services a job takes, and in what order its rules run. */
public final class ServiceSettings {
    public static final Setting<Boolean> AUTOMATIC = Setting.of(
            "services.automatic",
            SettingType.BOOLEAN,
            "true",
            "Whether services from the plug-ins folder join this job by themselves. If not, it takes Harrow's own and"
                    + " those that it names.");
    public static final Setting<List<String>> USE = Setting.of(
            "services.use",
            SettingType.TEXT.list(),
            "",
            "Services to take, now or when they are deployed. Settings that start with such a name are accepted before"
                    + " it arrives. Under `serve`, a dropped seed module feeds only the jobs that name it here.");
    public static final Setting<List<String>> DISABLE =
            Setting.of("services.disable", SettingType.TEXT.list(), "", "Services that this job does without.");
    public static final Setting<Map<String, List<RuleEntry>>> PROCESSOR_RULES = Setting.of(
            "services.rules",
            RuleEntry.TYPE.list().map(),
            "",
            "Decide rules by processor name. The processor is passed over where its rules say REJECT.");
    public static final Setting<Duration> TIMEOUT = Setting.of(
            "services.timeout",
            SettingType.DURATION,
            "30s",
            "How long a plug-in may take over one call before it is given up.");
    public static final Setting<Integer> MAX_FAILURES = Setting.of(
            "services.max-failures",
            SettingType.range(1, 1_000_000),
            "10",
            "After so many failures in a row an optional processor is taken out. A time-out counts as four.");
    public static final Setting<List<RuleEntry>> SCOPE_RULES = Setting.of(
            "scope.rules",
            RuleEntry.TYPE.list(),
            RuleEntry.DEFAULT,
            "The scope's decide rules, in order; the last opinion wins. `default` stands for the default sequence, dropped"
                    + " rules included.");
    public static final Setting<List<RuleEntry>> CANONICALIZERS = Setting.of(
            "canonicalize.rules",
            RuleEntry.TYPE.list(),
            RuleEntry.DEFAULT,
            "The steps from a URL to its key in the seen set, in order. `default` stands for the default ones.");

    public static final List<Setting<?>> ALL = List.of(
            AUTOMATIC,
            USE,
            DISABLE,
            PROCESSOR_RULES,
            TIMEOUT,
            MAX_FAILURES,
            SCOPE_RULES,
            CANONICALIZERS,
            Sheet.SETTING);

    private ServiceSettings() {}

    /** Every rule that the job names, by the key of the setting that names it. */
    static Map<Setting<?>, List<RuleEntry>> namedRules(Settings settings) {
        Map<Setting<?>, List<RuleEntry>> named = new LinkedHashMap<>();
        named.put(SCOPE_RULES, settings.get(SCOPE_RULES));
        named.put(CANONICALIZERS, settings.get(CANONICALIZERS));
        named.put(
                PROCESSOR_RULES,
                settings.get(PROCESSOR_RULES).values().stream()
                        .flatMap(List::stream)
                        .toList());
        named.put(
                Sheet.SETTING,
                settings.get(Sheet.SETTING).stream()
                        .flatMap(sheet -> sheet.rules().stream())
                        .toList());
        named.replaceAll((_, entries) ->
                entries.stream().filter(entry -> !entry.isDefault()).toList());
        return named;
    }
}
