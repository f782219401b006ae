package org.harrow.write.warc;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.harrow.api.settings.Setting;
import org.harrow.api.settings.SettingType;

/** What an operator can set about WARC files. */
final class WarcSettings {
    static final Setting<String> PREFIX = Setting.of(
            "warc.prefix",
            SettingType.scalar("name", WarcNames::part),
            "WEB",
            "What ${prefix} stands for in a WARC's name.");

    static final Setting<String> TEMPLATE = Setting.of(
            "warc.template",
            SettingType.scalar("template", WarcNames::template),
            "${prefix}-${timestamp17}-${serialno}",
            "A WARC's name without .warc.gz. It must hold ${serialno}, and may hold ${prefix}, ${job}, ${timestamp14},"
                    + " ${timestamp17}, ${hostname} and ${pid}.");

    static final Setting<Optional<String>> LABEL = Setting.of(
            "warc.label",
            SettingType.scalar("name", WarcNames::part).optional(),
            "",
            "A word that ends each new WARC's name and is recorded in its warcinfo. A patch sets it to 'patch'.");

    static final Setting<Long> MAX_SIZE = Setting.of(
            "warc.max-size",
            SettingType.SIZE,
            "1GB",
            "A WARC is closed once it has reached this size. A URL's records are never split between files.");

    static final Setting<Long> OWN_FILE_SIZE = Setting.of(
            "warc.own-file-size",
            SettingType.SIZE,
            "100MB",
            "A response of this size or more gets a WARC of its own, so that writing it holds up no other host.");

    static final Setting<Integer> LEVEL = Setting.of(
            "warc.compression-level",
            SettingType.range(0, 9),
            "4",
            "How hard records are compressed, from 0 (not at all) to 9 (smallest and slowest). Below 6, records under 16 KiB and bodies too large for memory get level 1, since more gains them little.");

    static final Setting<List<String>> ATTRIBUTES = Setting.of(
            "warc.attributes",
            SettingType.TEXT.list(),
            "",
            "The seed attributes, such as site_id, to record in each URL's metadata record. Others stay out of the WARCs.");

    static final Setting<Map<String, String>> INFO = Setting.of(
            "warc.info",
            SettingType.TEXT.map(),
            "",
            "Further fields for each warcinfo record, such as publisher or audience.");

    static final List<Setting<?>> ALL =
            List.of(PREFIX, TEMPLATE, LABEL, MAX_SIZE, OWN_FILE_SIZE, LEVEL, ATTRIBUTES, INFO);

    private WarcSettings() {}
}
