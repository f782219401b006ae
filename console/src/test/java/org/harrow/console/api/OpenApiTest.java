package org.harrow.console.api;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.Test;
import tools.jackson.jr.ob.JSON;

class OpenApiTest {
    @Test
    void describesEveryRouteAndNoOther() throws IOException {
        List<String> described = new ArrayList<>();
        try (InputStream in = Api.class.getResourceAsStream("openapi.json")) {
            ((Map<?, ?>) JSON.std.mapFrom(in).get("paths"))
                    .forEach((path, operations) -> ((Map<?, ?>) operations)
                            .keySet()
                            .forEach(method -> described.add(method.toString().toUpperCase(Locale.ROOT) + " " + path)));
        }

        assertThat(new Api(null, null).routes())
                .map(route -> route.method() + " " + route.pattern())
                .containsExactlyInAnyOrderElementsOf(described);
    }
}
