package org.harrow.api.task;

import java.util.BitSet;
import java.util.List;

/** One field of a cron expression: a list of values, ranges and stars, each perhaps with a step. */
record CronField(String name, int min, int max, List<String> valueNames) {
    static final CronField MINUTE = new CronField("minute", 0, 59, List.of());
    static final CronField HOUR = new CronField("hour", 0, 23, List.of());
    static final CronField DAY = new CronField("day of month", 1, 31, List.of());
    static final CronField MONTH = new CronField(
            "month",
            1,
            12,
            List.of("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"));

    /** Sunday is both 0 and 7. */
    static final CronField WEEKDAY =
            new CronField("day of week", 0, 7, List.of("sun", "mon", "tue", "wed", "thu", "fri", "sat", "sun"));

    BitSet parse(String field) {
        BitSet values = new BitSet();
        for (String item : field.split(",", -1)) {
            String[] rangeAndStep = item.split("/", 2);
            String[] ends = rangeAndStep[0].split("-", 2);
            boolean all = rangeAndStep[0].equals("*");
            boolean stepped = rangeAndStep.length == 2;
            int from = all ? min : value(ends[0], false);
            int to = ends.length == 2 ? value(ends[1], from > min) : all || stepped ? max : from;
            if (to < from) {
                throw new IllegalArgumentException("the " + name + " range '" + item + "' runs backwards");
            }
            int step = stepped ? number(rangeAndStep[1], 1, "step of the " + name) : 1;
            for (int value = from; value <= to; value += step) {
                values.set(value);
            }
        }
        return values;
    }

    private int value(String text, boolean preferLater) {
        int index = preferLater ? valueNames.lastIndexOf(text) : valueNames.indexOf(text);
        return index >= 0 ? min + index : number(text, min, name);
    }

    private int number(String text, int least, String what) {
        int number = text.matches("[0-9]{1,2}") ? Integer.parseInt(text) : -1;
        if (number < least || number > max) {
            throw new IllegalArgumentException(
                    "the " + what + " '" + text + "' is not between " + least + " and " + max);
        }
        return number;
    }
}
