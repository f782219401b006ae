package org.harrow.itest;

import aQute.bnd.osgi.Builder;
import aQute.bnd.osgi.Jar;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.JavaCompiler;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;

/** Builds a small bundle from Java text with javac and bnd, as Maven would, in a fraction of the time. */
public final class PluginJar {
    private static final String IMPORTS = """
            import org.harrow.api.plugin.*;
            import org.harrow.api.settings.*;
            import org.osgi.service.component.annotations.*;
            """;

    private final String name;
    private final String packageName;
    private final Map<String, String> classes = new LinkedHashMap<>();
    private final Map<String, String> instructions = new LinkedHashMap<>();
    private final List<Path> libraries = new ArrayList<>();

    /** The name serves the bundle and its service, and without its dashes the package. */
    public PluginJar(String name, String version) {
        this.name = name;
        packageName = name.replace("-", "");
        instructions.put("Bundle-SymbolicName", name);
        instructions.put("Bundle-Version", version);
        instructions.put("Private-Package", packageName);
    }

    /** A processor that annotates every URI with {@code name:version}. */
    public static PluginJar marker(String name, String version) {
        return new PluginJar(name, version)
                .processor("stage = Stage.REVIEW", "visit.annotate(\"" + name + ":" + version + "\");", "");
    }

    /** A processor that annotates every URI with the value of its setting {@code name.word}. */
    public static PluginJar configurable(String name) {
        return new PluginJar(name, "1.0.0")
                .processor("stage = Stage.REVIEW", "visit.annotate(visit.settings().get(WORD));", """
                static final Setting<String> WORD = Setting.of("%s.word", SettingType.TEXT, "unset", "A word.");
                public java.util.List<Setting<?>> settings() { return java.util.List.of(WORD); }
                """.formatted(name));
    }

    /** Adds a processor from the elements of its {@code @Extension}, its step's statements, and other members. */
    public PluginJar processor(String placement, String step, String members) {
        String method = "public Verdict process(Visit visit) throws java.io.IOException { " + step
                + " return Verdict.PROCEED; }";
        return service("Processor", placement, method + members);
    }

    /** Adds a component named {@code Service} that implements one of the plug-in interfaces. */
    public PluginJar service(String type, String placement, String members) {
        return type("Service", """
                @Component(service = %s.class, scope = ServiceScope.PROTOTYPE)
                @Extension(name = "%s", %s)
                public class Service implements %s { %s }
                """.formatted(type, name, placement, type, members));
    }

    /** Adds a type, which sees the plug-in API and the component annotations. */
    public PluginJar type(String simpleName, String declaration) {
        classes.put(simpleName, "package " + packageName + ";\n" + IMPORTS + declaration);
        return this;
    }

    /** Adds a bnd instruction or a manifest header. */
    public PluginJar with(String instruction, String value) {
        instructions.put(instruction, value);
        return this;
    }

    /** Compiles against a jar, whose packages the bundle then imports. */
    public PluginJar against(Path library) {
        libraries.add(library);
        return this;
    }

    /** Returns the jar's bytes, and leaves its working files in a new folder under {@code scratch}. */
    public byte[] build(Path scratch) throws IOException {
        Path folder = Files.createTempDirectory(scratch, name);
        List<Path> classPath = new ArrayList<>(libraries);
        classPath.add(HarrowProcess.distribution().resolve("kit/core.api.jar"));
        Stream.of(System.getProperty("java.class.path").split(File.pathSeparator, -1))
                .map(Path::of)
                .filter(jar -> String.valueOf(jar.getFileName()).contains("osgi."))
                .forEach(classPath::add);
        compile(folder, classPath);
        try (Builder bnd = new Builder()) {
            instructions.forEach(bnd::setProperty);
            bnd.addClasspath(folder.toFile());
            for (Path jar : classPath) {
                bnd.addClasspath(jar.toFile());
            }
            Jar jar = bnd.build();
            if (!bnd.isOk()) {
                throw new AssertionError(bnd.getErrors());
            }
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            jar.write(bytes);
            return bytes.toByteArray();
        } catch (Exception e) {
            throw new IOException("bnd could not build " + name, e);
        }
    }

    private void compile(Path folder, List<Path> classPath) throws IOException {
        List<Path> sources = new ArrayList<>();
        for (Map.Entry<String, String> type : classes.entrySet()) {
            sources.add(Files.writeString(folder.resolve(type.getKey() + ".java"), type.getValue()));
        }
        String path = classPath.stream().map(Path::toString).collect(Collectors.joining(File.pathSeparator));
        JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
        StringWriter complaints = new StringWriter();
        try (StandardJavaFileManager files = javac.getStandardFileManager(null, null, null)) {
            List<String> options = List.of("-proc:none", "-d", folder.toString(), "-cp", path);
            if (!javac.getTask(complaints, files, null, options, null, files.getJavaFileObjectsFromPaths(sources))
                    .call()) {
                throw new AssertionError(complaints.toString());
            }
        }
    }
}
