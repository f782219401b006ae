package org.harrow.deploy;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.Bundle;

/**
 * Where one file of the folder stands. After a broken replacement, the bundle is still the earlier file's. Immutable.
 *
 * @param jar the file's present content, if that is a bundle
 * @param problem why the present content does not run; "" if it does
 * @param awaitsOthers whether another bundle's arrival could solve the problem
 */
record Drop(Path file, @Nullable StagedJar jar, @Nullable Bundle bundle, String problem, boolean awaitsOthers) {
    static Drop of(Path file) {
        return new Drop(file, null, null, "", false);
    }

    String name() {
        return String.valueOf(file.getFileName());
    }

    Drop with(@Nullable StagedJar content) {
        return new Drop(file, content, bundle, "", false);
    }

    Drop running(Bundle started) {
        return new Drop(file, jar, started, "", false);
    }

    Drop broken(BrokenDropException cause) {
        String stays = bundle == null ? "" : " (version " + bundle.getVersion() + " keeps running)";
        return new Drop(
                file, jar, bundle, cause.problem() + stays, cause.remedy() == BrokenDropException.Remedy.OTHER_BUNDLE);
    }
}
