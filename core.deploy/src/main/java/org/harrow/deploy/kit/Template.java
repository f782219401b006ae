package org.harrow.deploy.kit;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The kinds of project. Their files are resources, in which {@code {{name}}} and the like stand for values. */
enum Template {
    EXTRACTOR("NextPageExtractor", "follows the `data-next-page` attributes of HTML pages", "attribute=data-more"),
    PROCESSOR("HeaderRecorder", "notes each response's `Server` header in crawl.log", "header=X-Cache"),
    RULE("PathRule", "keeps the crawl away from paths that contain `/logout`", "avoid=/print/"),
    SEEDS("ListedSeeds", "adds a seed for each line of `more-seeds.txt` in the job's folder", "list=sites.txt");

    private static final Pattern PLACEHOLDER = Pattern.compile("\\{\\{(\\w+)}}");
    private static final String PACKAGE_FOLDER = "java/org/example/plugin/";

    private final String className;
    private final String purpose;
    private final String exampleSetting;

    Template(String className, String purpose, String exampleSetting) {
        this.className = className;
        this.purpose = purpose;
        this.exampleSetting = exampleSetting;
    }

    /** Where the plug-in's one class is in a project. */
    String sourceFile() {
        return "src/main/" + PACKAGE_FOLDER + className + ".java";
    }

    /** Writes a project for a plug-in of this name that builds against the distribution at {@code home}. */
    void write(Path directory, String name, Path home) throws IOException {
        Map<String, String> values = Map.of(
                "name",
                name,
                "purpose",
                purpose,
                "source",
                sourceFile(),
                "setting",
                name + "." + exampleSetting,
                "home",
                home.toString().replace("&", "&amp;").replace("<", "&lt;"));
        copy("pom.xml", directory.resolve("pom.xml"), values);
        copy("README.md", directory.resolve("README.md"), values);
        copy("gitignore", directory.resolve(".gitignore"), values);
        copy(className + ".java", directory.resolve(sourceFile()), values);
        String test = className + "Test.java";
        copy(test, directory.resolve("src/test/" + PACKAGE_FOLDER + test), values);
    }

    private static void copy(String resource, Path target, Map<String, String> values) throws IOException {
        try (InputStream in = Objects.requireNonNull(Template.class.getResourceAsStream("/templates/" + resource))) {
            String text = PLACEHOLDER
                    .matcher(new String(in.readAllBytes(), UTF_8))
                    .replaceAll(found -> Matcher.quoteReplacement(Objects.requireNonNull(values.get(found.group(1)))));
            Files.createDirectories(target.getParent());
            Files.writeString(target, text);
        }
    }
}
