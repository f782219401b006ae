package org.harrow.itest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The generated scripts, run by the shells themselves. */
class CompletionIT {
    private static final String ASK_BASH = """
            set -u
            . ./harrow.bash
            read -r _ _ function _ <<<"$(complete -p harrow)"
            COMP_LINE=$1 COMP_POINT=${#1}
            "$function"
            for word in ${COMPREPLY[@]+"${COMPREPLY[@]}"}; do echo "$word"; done""";

    /** zsh completes only in its line editor, so the lines are typed at a terminal, each with a tab at its end. */
    private static final String ASK_ZSH = """
            zmodload zsh/zpty
            zpty inner TERM=dumb zsh -f -i
            zpty -w inner 'fpath=($PWD $fpath); autoload compinit; compinit -u -D; harrow() { print -r -- $* >>called }'
            for line; do zpty -w inner "harrow $line"$'\\t'; done
            zpty -w inner exit
            zpty -r inner >/dev/null
            cat called""";

    @TempDir
    static Path folder;

    @BeforeAll
    static void generate() throws IOException {
        Files.write(
                Files.createDirectory(folder.resolve("plugins")).resolve("bell.jar"),
                new PluginJar("bell", "1.0.0").type("Bell", """
                        import org.harrow.api.control.*;
                        @Component public class Bell implements Command, ContainerService {
                            public Usage usage() {
                                return Usage.of("bell", "It's $(loud).").with(Usage.Kind.FLAG, "twice", "");
                            }
                            public Result run(Arguments given) { return Result.of(); }
                            public java.util.List<Setting<?>> settings() {
                                return java.util.List.of(Setting.of("bell.on", SettingType.BOOLEAN, "true", ""));
                            }
                            public void configure(Settings now, java.nio.file.Path jobs) {}
                        }""").build(folder));
        Files.writeString(folder.resolve("harrow.bash"), script("bash"));
        Files.createFile(Files.createDirectory(folder.resolve("profiles")).resolve("papers.yaml"));
        Files.createDirectory(folder.resolve("my job"));
        Files.createFile(folder.resolve("my seeds.txt"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            cra                                          | crawl
            help ser                                     | serve
            bell --t                                     | --twice
            crawl https://example.org/ --max-p           | --max-pages
            crawl --scope p                              | page,prefix
            crawl --scope=h                              | host
            crawl --wacz --profile pa                    | page,papers
            crawl --out my                               | my job
            crawl --seeds my\\ s                         | my seeds.txt
            crawl --set politeness.min                   | politeness.min-delay=
            crawl --set robots.policy=i                  | ignore
            'crawl --max-pages '                         |
            'set --out x robots.policy '                 | obey,obey-except-embeds,ignore
            serve --set bell                             | bell.on=
            'config-set bell.on '                        | true,false
            'completion '                                | bash,zsh
            'nonsense --what '                           |
            """)
    void bashCompletes(String typed, String expected) throws IOException {
        assertThat(shell("bash", "-c", ASK_BASH, "bash", "harrow " + typed))
                .isEqualTo(expected == null ? List.of() : List.of(expected.split(",")));
    }

    @Test
    void zshCompletes() throws IOException {
        assumeTrue(Files.isExecutable(Path.of("/bin/zsh")));
        Files.writeString(folder.resolve("_harrow"), script("zsh"));

        assertThat(shell(
                        "zsh",
                        "-fc",
                        ASK_ZSH,
                        "zsh",
                        "cra",
                        "crawl --max-p",
                        "crawl --scope=h",
                        "crawl --profile pap",
                        "crawl --out my",
                        "crawl --set robots.policy=i",
                        "serve --set bell"))
                .containsExactly(
                        "crawl",
                        "crawl --max-pages",
                        "crawl --scope=host",
                        "crawl --profile papers",
                        "crawl --out my job",
                        "crawl --set robots.policy=ignore",
                        "serve --set bell.on=");
    }

    private static String script(String shell) throws IOException {
        return HarrowProcess.warm(folder).run("completion", shell).expectExit(0).out();
    }

    private static List<String> shell(String program, Object... arguments) throws IOException {
        HarrowProcess shell = HarrowProcess.in(folder).script(Path.of(program)).run(arguments);
        assertThat(shell.err()).isEmpty();
        return shell.out().lines().toList();
    }
}
