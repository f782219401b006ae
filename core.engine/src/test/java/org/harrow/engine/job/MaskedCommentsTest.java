package org.harrow.engine.job;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;

class MaskedCommentsTest {
    private static final String WRITTEN = """
            # proxy.password: hunter2
            # proxy.password: env:PROXY
            name: farm # was http://me:hunter3@example.org/, for $1
            """;

    private final MaskedComments comments = new MaskedComments(WRITTEN);

    @Test
    void hidesSecretsAndBringsThemBack() {
        assertThat(comments.text()).doesNotContain("hunter").contains("env:PROXY", "me:********@example.org");
        assertThat(comments.restore("operator: me\n" + comments.text())).isEqualTo("operator: me\n" + WRITTEN);
    }

    @Test
    void givesNoSecretToAValue() {
        assertThatThrownBy(() -> comments.restore("description: |\n  # proxy.password: ********\n"))
                .hasMessageContaining("looks like a comment");
    }
}
