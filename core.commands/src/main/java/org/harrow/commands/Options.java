package org.harrow.commands;

import java.util.function.Supplier;
import org.harrow.api.control.Arguments;
import org.harrow.api.control.RefusedException;
import org.harrow.api.settings.Setting;

/** Typed values from a command's arguments. What cannot be read is refused in the type's own words. */
final class Options {
    private Options() {}

    /** The option is declared as a setting whose key is its name, dashes included. */
    static <T> T read(Arguments arguments, Setting<T> option) {
        return refusing(
                () -> option.parse(arguments.optional(option.key().substring(2)).orElse(option.defaultText())));
    }

    static <T> T refusing(Supplier<T> reading) {
        try {
            return reading.get();
        } catch (IllegalArgumentException e) {
            throw new RefusedException(String.valueOf(e.getMessage()), e);
        }
    }
}
