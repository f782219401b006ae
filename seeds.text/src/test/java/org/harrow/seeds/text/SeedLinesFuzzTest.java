package org.harrow.seeds.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.harrow.testkit.RecordedSeeds;
import org.harrow.testkit.TestJob;
import org.harrow.testkit.internal.Fuzzer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

@EnabledIfSystemProperty(named = Fuzzer.SECONDS, matches = ".+")
class SeedLinesFuzzTest {
    @Test
    void seedAndActionFiles(@TempDir Path folder) throws IOException {
        List<String> names = List.of("a.seeds", "b.seeds", "c.schedule", "d.recover");
        try (TestJob job = new TestJob(folder)) {
            TextSeeds seeds = job.start(new TextSeeds());
            new Fuzzer(
                            "\u00ef\u00bb\u00bf# c\r\nHTTP://a.test/x  \r\n+http://(test,b,\r\n-c.test/d/\r\nd.test # note\r\n",
                            "sep=;\nname;url;priority;force\n\"a \"\"b\"\"\n\";http://a.test/;3;true\n",
                            "url,max_hops,site_id\nhttp://a.test/?a,2,7\n\"b.test\"\t1\n",
                            "\u00ff\u00fea\0.\0t\0e\0s\0t\0\r\0\n\0",
                            "F+ http://a.test/b 12+LLE http://a.test/\nFs http://a.test/b\nhttp://a.test/c LX http://a.test/\n")
                    .run("seed lines", text -> {
                        Path file = folder.resolve(names.get(text.length() % names.size()));
                        seeds.offer(Files.writeString(file, text, ISO_8859_1), new RecordedSeeds());
                    });
        }
    }
}
