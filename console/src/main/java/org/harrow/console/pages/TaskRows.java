package org.harrow.console.pages;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The rows of the command {@code tasks}, in the shape that tasks.html draws. */
final class TaskRows {
    static final List<String> COLUMNS =
            List.of("task", "state", "schedule", "last-run", "holder", "next-run", "result");

    private static final String FAILED = "failed: ";

    private TaskRows() {}

    static List<Map<String, Object>> of(List<Map<String, Object>> rows) {
        return rows.stream().map(TaskRows::drawn).toList();
    }

    private static Map<String, Object> drawn(Map<String, Object> row) {
        String state = String.valueOf(row.get("state"));
        String result = String.valueOf(row.get("result"));
        Map<String, Object> drawn = new HashMap<>(row);
        drawn.put("running", state.equals("running"));
        drawn.put(
                "startable", state.endsWith("queued") || (state.equals("waiting") && !"".equals(row.get("next-run"))));
        drawn.put("broken", result.startsWith(FAILED));
        drawn.put("result", result.startsWith(FAILED) ? result.substring(FAILED.length()) : result);
        return drawn;
    }
}
