package org.harrow.shell.command;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.harrow.api.control.Printable;
import org.harrow.api.control.Result;
import org.junit.jupiter.api.Test;

class RenderingTest {
    private static final Result RESULT = Result.of(
            new Result.Message("Done."),
            new Result.Fields(Map.of("count", 2L)),
            new Result.Table(
                    "pages", List.of("title", "ok"), List.of(List.of("a\033[2J\u009b\"", true), List.of("b", false))));

    @Test
    void tablesLineUpAfterControlCharactersAreSpeltOut() {
        assertThat(TextRendering.of(RESULT))
                .containsExactly(
                        "Done.",
                        "",
                        "count  2",
                        "",
                        "TITLE              OK",
                        "a\\u001b[2J\\u009b\"  true",
                        "b                  false");
    }

    @Test
    void jsonKeepsTypesAndIsSafeAtATerminal() {
        assertThat(Printable.line(JsonRendering.of(RESULT)))
                .isEqualToIgnoringCase(
                        "{\"count\":2,\"pages\":[{\"title\":\"a\\u001b[2J\\u009b\\\"\",\"ok\":true},{\"title\":\"b\",\"ok\":false}],\"messages\":[\"Done.\"]}");
    }
}
