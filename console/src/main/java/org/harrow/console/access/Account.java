package org.harrow.console.access;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.harrow.api.control.RefusedException;
import org.harrow.api.settings.Secret;

/**
 * The one user. Digest authentication needs the password itself, so no hash of it would do.
 *
 * @param hint where the operator finds the password
 */
public record Account(String user, String password, String hint) {
    /** From {@code USER:PASSWORD}. */
    public static Account given(String auth) {
        int colon = auth.indexOf(':');
        try {
            String password = new Secret(auth.substring(colon + 1)).reveal(Path.of(""));
            if (colon < 1 || password.isEmpty()) {
                throw new RefusedException("--auth takes USER:PASSWORD, and neither may be empty");
            }
            return new Account(auth.substring(0, colon), password, "the password of --auth");
        } catch (IllegalArgumentException e) {
            throw new RefusedException("--auth: " + e.getMessage(), e);
        }
    }

    /** {@code admin}, with the password that the first start generated. */
    public static Account stored(PrivateFolder folder) throws IOException {
        Path file = folder.resolve("password");
        if (!Files.exists(file) || Files.readString(file).isBlank()) {
            folder.write("password", (Tokens.next() + "\n").getBytes(UTF_8));
        }
        return new Account("admin", Files.readString(file).strip(), "the password in " + file);
    }

    @Override
    public String toString() {
        return user;
    }
}
