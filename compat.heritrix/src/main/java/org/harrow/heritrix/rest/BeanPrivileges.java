package org.harrow.heritrix.rest;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.harrow.api.control.Job;
import org.harrow.api.control.JobEditor;
import org.harrow.api.control.Printable;
import org.harrow.api.control.RefusedException;
import org.harrow.api.spi.JobFormat;
import org.harrow.heritrix.secrets.MaskedBeans;
import org.harrow.heritrix.translate.ListFiles;
import org.harrow.heritrix.translate.Translator;

/** What a web user may change in a Heritrix job file, and which of the files beside it are mere lists. */
record BeanPrivileges(JobEditor editor, Job job) {
    private static final Pattern LIST = Pattern.compile("(?i)[\\w.-]*(seed|surt)[\\w.-]*\\.txt");

    /** No file that the new job file names is opened before that is allowed. */
    void check(String name, byte[] content) throws IOException {
        // Were the secrets compared, the answer would tell whether a guess at one was right.
        Optional<byte[]> shown =
                JobFormat.fileIn(job.directory()).map(file -> masked(file).shown());
        Set<String> listsBefore = new HashSet<>();
        Map<String, Object> before = configured(shown, listsBefore);
        Set<String> lists = new HashSet<>();
        Map<String, Object> after;
        try {
            after = withoutLists(name, content, lists);
        } catch (RefusedException e) {
            throw new Refusal(400, String.valueOf(e.getMessage()));
        }
        List<String> changes = new ArrayList<>(editor.privilegedChanges(before, after));
        lists.stream()
                .filter(list -> !listsBefore.contains(list) && !isList(list))
                .forEach(list -> changes.add(Printable.line(list)
                        + " is privileged: name a .txt file beside the job file, with 'seed' or 'surt' in its name"));
        if (!changes.isEmpty()) {
            throw new RefusedException(changes);
        }
    }

    /** Whether it is a list of seeds or prefixes in the job's own folder, which no other setting names. */
    boolean isList(String path) {
        String name = path.replaceFirst("^\\./", "");
        if (!LIST.matcher(name).matches()
                || Files.isSymbolicLink(job.directory().resolve(name))) {
            return false;
        }
        Map<String, Object> others =
                new HashMap<>(configured(JobFormat.fileIn(job.directory()).map(BeanPrivileges::read), new HashSet<>()));
        others.keySet().removeAll(List.of("seeds.urls", "description"));
        return !others.toString().contains(name);
    }

    static MaskedBeans masked(Path file) {
        return new MaskedBeans(String.valueOf(file.getFileName()), Files.exists(file) ? read(file) : new byte[0]);
    }

    /** What the job is configured with now, lists apart, even if its file has problems. */
    private Map<String, Object> configured(Optional<byte[]> beans, Set<String> lists) {
        if (beans.isEmpty()) {
            return withoutSeedFiles(job.settings(), lists);
        }
        try {
            return withoutLists("", beans.get(), lists);
        } catch (RefusedException _) {
            return Map.of();
        }
    }

    private static Map<String, Object> withoutLists(String name, byte[] content, Set<String> lists) {
        ListFiles unread = path -> {
            lists.add(path);
            return "";
        };
        return withoutSeedFiles(Translator.translate(name, content, unread).values(), lists);
    }

    private static Map<String, Object> withoutSeedFiles(Map<String, Object> values, Set<String> lists) {
        Map<String, Object> others = new HashMap<>(values);
        Object files = Objects.requireNonNullElse(others.remove("seeds.file"), List.of());
        (files instanceof List<?> list ? list : List.of(files)).forEach(path -> lists.add(path.toString()));
        return others;
    }

    private static byte[] read(Path file) {
        try {
            return Translator.read(file);
        } catch (IOException e) {
            throw new RefusedException(file + " cannot be read", e);
        }
    }
}
