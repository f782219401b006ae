package org.harrow.cluster.command;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.apache.kafka.common.TopicPartition;
import org.harrow.api.control.Result;
import org.harrow.cluster.broker.Brokers;
import org.harrow.cluster.broker.Roster;
import org.harrow.cluster.wire.Notice;

/** A survey as tables. */
final class Overview {
    private final Survey survey;
    private final Roster roster;
    private final List<Notice.Report> running;
    private final Map<TopicPartition, Long> ends;

    Overview(Survey survey) {
        this.survey = survey;
        this.roster = survey.roster();
        this.running = roster.reports().stream().filter(survey::isRunning).toList();
        this.ends =
                survey.brokers().ends(survey.brokers().topics().allLinks(survey.partitions()), Brokers.FIRST_CONTACT);
    }

    Result toResult(boolean eachPartition) {
        Result.Table workers = new Result.Table(
                "workers",
                List.of(
                        "worker",
                        "state",
                        "partitions",
                        "hosts",
                        "lag",
                        "queued",
                        "fetched",
                        "failed",
                        "pages",
                        "bytes"),
                roster.reports().stream().map(this::row).toList());
        List<Result.Part> parts = new ArrayList<>(List.of(totals(), workers));
        if (!roster.exclusions().isEmpty()) {
            parts.add(new Result.Table(
                    "exclusions",
                    List.of("excluded"),
                    roster.exclusions().stream().map(List::<Object>of).toList()));
        }
        if (eachPartition) {
            parts.add(partitions());
        }
        return new Result(0, parts);
    }

    private Result.Fields totals() {
        Map<String, Object> totals = new LinkedHashMap<>();
        totals.put("crawl", survey.brokers().topics().crawl());
        totals.put("state", !running.isEmpty() ? roster.isPaused() ? "paused" : "running" : "no worker runs");
        totals.put("running", running.size());
        totals.put("partitions", survey.partitions());
        totals.put(
                "active",
                running.stream()
                        .flatMap(worker -> worker.claims().stream())
                        .filter(Notice.Claim::active)
                        .map(Notice.Claim::partition)
                        .distinct()
                        .count());
        totals.put("lag", running.stream().mapToLong(this::lag).sum());
        totals.put(
                "queued",
                running.stream().mapToLong(worker -> worker.totals().queued()).sum());
        totals.put("fetched", roster.sum(Notice.Totals::fetched));
        totals.put("failed", roster.sum(Notice.Totals::failed));
        totals.put("pages", roster.sum(Notice.Totals::pages));
        totals.put("bytes", roster.sum(Notice.Totals::bytes));
        return new Result.Fields(totals);
    }

    private List<Object> row(Notice.Report worker) {
        Notice.Totals totals = worker.totals();
        boolean runs = survey.isRunning(worker);
        String state = runs || worker.activity() == Notice.Activity.LEFT
                ? worker.activity().name().toLowerCase(Locale.ROOT)
                : "absent";
        return List.of(
                worker.worker(),
                state,
                runs ? worker.claims().size() : 0,
                runs ? worker.claims().stream().mapToInt(Notice.Claim::hosts).sum() : 0,
                runs ? lag(worker) : 0L,
                runs ? totals.queued() : 0L,
                totals.fetched(),
                totals.failed(),
                totals.pages(),
                totals.bytes());
    }

    private Result.Table partitions() {
        Map<Integer, List<Object>> rows = new TreeMap<>();
        ends.forEach((partition, end) ->
                rows.put(partition.partition(), List.of(partition.partition(), "", "unassigned", 0, end)));
        for (Notice.Report worker : running) {
            worker.claims()
                    .forEach(claim -> rows.put(
                            claim.partition(),
                            List.of(
                                    claim.partition(),
                                    worker.worker(),
                                    claim.active() ? "active" : "taking over",
                                    claim.hosts(),
                                    lag(claim))));
        }
        return new Result.Table(
                "assignment", List.of("partition", "worker", "state", "hosts", "lag"), List.copyOf(rows.values()));
    }

    private long lag(Notice.Report worker) {
        return worker.claims().stream().mapToLong(this::lag).sum();
    }

    private long lag(Notice.Claim claim) {
        return ends.getOrDefault(survey.brokers().topics().links(claim.partition()), 0L) - claim.offset();
    }
}
