package org.harrow.itest;

import static org.assertj.core.api.Assertions.assertThat;

import aQute.bnd.osgi.Domain;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Built-in features use only what a third party can: Harrow's bundles meet in core.api and nowhere else. */
class BundleBoundariesIT {
    static List<Path> harrowBundles() throws IOException {
        List<Path> own = new ArrayList<>();
        for (Path jar : Distributions.bundles()) {
            if (Domain.domain(jar.toFile()).getBundleSymbolicName().getKey().startsWith("org.harrow.")) {
                own.add(jar);
            }
        }
        return own;
    }

    @ParameterizedTest
    @MethodSource("harrowBundles")
    void sharesNoPackageButTheApi(Path jar) throws IOException {
        Domain manifest = Domain.domain(jar.toFile());

        assertThat(manifest.getImportPackage().keySet()).noneMatch(BundleBoundariesIT::isInternal);
        assertThat(manifest.getExportPackage().keySet()).noneMatch(BundleBoundariesIT::isInternal);
        assertThat(manifest.getRequireBundle().keySet()).isEmpty();
        assertThat(manifest.getDynamicImportPackage().keySet()).noneMatch(name -> name.equals("*") || isInternal(name));
    }

    @ParameterizedTest
    @MethodSource("harrowBundles")
    void embedsNoOtherBundlesPackage(Path jar) throws IOException {
        for (Path other : harrowBundles()) {
            if (!other.equals(jar)) {
                assertThat(ownClasses(jar)).noneMatch(ownClasses(other)::contains);
            }
        }
    }

    private static boolean isInternal(String packageName) {
        return packageName.startsWith("org.harrow.") && !packageName.startsWith("org.harrow.api.");
    }

    private static List<String> ownClasses(Path jar) throws IOException {
        try (JarFile file = new JarFile(jar.toFile())) {
            return file.stream()
                    .map(JarEntry::getName)
                    .filter(name -> name.startsWith("org/harrow/") && name.endsWith(".class"))
                    .toList();
        }
    }
}
